"""The lines of a creature's sheet, each defined once."""
