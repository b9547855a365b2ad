"""5e's coins."""

COPPER_IN = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 1_000}
