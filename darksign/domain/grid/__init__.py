"""Squares, maps, paths and lines of fire. Geometry only: nothing here knows a creature."""
