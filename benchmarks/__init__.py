"""Measures darksign against its speed targets: `python -m benchmarks --help`."""
