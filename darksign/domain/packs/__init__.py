"""Gear, feats, spells, monsters and hazards: what they are, and reading them from text."""
