"""What a rule system is made of, and how one command is decided."""
