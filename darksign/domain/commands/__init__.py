"""The commands that every rule system offers: each a struct, and the function that decides it."""
