"""Facts, in the game's words. Each event says how it changes the game, and how it is told.

An event's tag and fields are part of the file format. Its `evolve` decides nothing.
"""
