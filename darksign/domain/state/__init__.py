"""The present, as immutable values. Only events change it."""
