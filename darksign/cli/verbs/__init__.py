"""Every verb that is not a game command. Each is a struct, and the function that answers it."""

from darksign.cli.desk import tools
from darksign.cli.verbs import (
    amending,
    campaigns,
    disputes,
    expecting,
    helping,
    history,
    prompting,
    reading,
    safekeeping,
    scripts,
    sharing,
)

TOOLS = tools(
    *(campaigns.new, campaigns.demo, scripts.run, helping.help_),
    *(history.undo, history.redo, history.rewind, history.mark, amending.amend),
    *(disputes.why, disputes.diff, disputes.branches),
    *(reading.status, reading.log, reading.ledger, reading.hollowing, reading.packs),
    expecting.expect,
    *prompting.HANDLERS,
    *sharing.HANDLERS,
    *(safekeeping.verify, safekeeping.backup, safekeeping.restore),
)
