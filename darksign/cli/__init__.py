"""The command line, scripts and the prompt: one language for all three."""
