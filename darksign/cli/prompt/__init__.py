"""The prompt, and completion for it and for the shell. Imported only when it is used."""
