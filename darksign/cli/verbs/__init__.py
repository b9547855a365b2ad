"""Every verb that is not a game command. Each is a struct, and the function that answers it."""

from darksign.cli.desk import tools
from darksign.cli.verbs import (
    amending,
    campaigns,
    disputes,
    expecting,
    helping,
    history,
    packs,
    prompting,
    reading,
    safekeeping,
    scripts,
    sharing,
)

# Within each topic, `help` lists them in this order.
TOOLS = tools(
    campaigns.new,
    campaigns.demo,
    scripts.run,
    helping.help_,
    history.undo,
    history.redo,
    history.rewind,
    history.mark,
    amending.amend,
    disputes.why,
    disputes.diff,
    disputes.branches,
    reading.status,
    reading.log,
    reading.ledger,
    reading.hollowing,
    packs.packs,
    expecting.expect,
    prompting.play,
    prompting.completion,
    sharing.export,
    sharing.recap,
    sharing.replay,
    safekeeping.verify,
    safekeeping.backup,
    safekeeping.restore,
)
