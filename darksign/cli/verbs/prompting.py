"""The prompt, and completion for the shell."""

from darksign.cli.desk import ToolHandler

HANDLERS: tuple[ToolHandler, ...] = ()
