"""The rules that all systems share, as a library of functions that a system calls."""
