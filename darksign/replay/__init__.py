"""The stored history: one file, one stream, one entry for each accepted command."""
