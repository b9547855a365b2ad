"""Dice notation, and where faces come from."""
