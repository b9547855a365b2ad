"""Upkeep of the repository. Nothing here is installed."""
