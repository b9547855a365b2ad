"""Views as lines of styled text."""
