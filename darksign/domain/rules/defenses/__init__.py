"""Dark Souls D&D, from https://nerdwerds.bearblog.dev: Defenses in place of AC, on ds5e's base."""
