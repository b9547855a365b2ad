"""An event-sourced game state engine for tabletop Dark Souls."""
