"""What the DM shares: recap, replay and export."""

from darksign.cli.desk import ToolHandler

HANDLERS: tuple[ToolHandler, ...] = ()
