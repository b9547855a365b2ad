"""Verifying a campaign, backing it up and restoring it."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

from darksign.cli import inputs, outputs
from darksign.cli.desk import Desk, Tool
from darksign.cli.terminal import Answer, Line, Styled, with_progress
from darksign.cli.verbs.campaigns import new_path
from darksign.cli.verbs.common import FILE
from darksign.domain.engine.syntax import Option, Word
from darksign.domain.errors import Refused
from darksign.domain.vocabulary import counted
from darksign.projections.audit import audited
from darksign.projections.viewpoint import Viewpoint
from darksign.replay import backups, verifying
from darksign.replay.errors import Damaged, Unsound
from darksign.replay.history import History
from darksign.replay.store import Store

SAFEKEEPING = "Safekeeping"


class Verify(Tool, frozen=True, tag="verify"):
    """Check every checksum, every snapshot, the ledger and the hollowing counts.

    > verify
    > verify --salvage rescued
    """

    topic = SAFEKEEPING
    needs_campaign = False  # It has to open a campaign that is too damaged for anything else.

    salvage: Annotated[
        str | None, Option("--salvage", "Copy the sound part into a new campaign.", FILE, "NAME")
    ] = None


def verify(command: Verify, desk: Desk) -> Answer:
    """Lazy, so that in a script it checks the script's own entries once they are saved."""
    return _verify(desk.path, new_path(desk, command.salvage) if command.salvage else None)


def _verify(path: Path, salvage_to: Path | None) -> Iterator[Line]:
    try:
        with closing(Store(path)) as store:
            if salvage_to:
                yield from _salvage(store, salvage_to)
            else:
                entries = counted(_check(store), "entry", "entries")
                checked = "checksums, snapshots, ledger and hollowing"
                yield [Styled(f"{path} is sound: {entries}; {checked} all agree.", "good")]
    except Unsound as damage:
        raise Refused(damage.reason, damage.hint) from None


def _check(store: Store) -> int:
    last = verifying.last_expected(store)
    campaigns = with_progress(verifying.checked_campaigns(store, last), last, "Checking entries")
    (campaign,) = deque(campaigns, maxlen=1)
    deque(
        with_progress(audited(Viewpoint(History(store), campaign.tip)), last, "Auditing"), maxlen=0
    )
    store.check_structure()
    return last


def _salvage(store: Store, path: Path) -> Iterator[Line]:
    last = None
    try:
        _check(store)
        yield f"{store.path} is sound."
    except Unsound as damage:
        last = damage.number - 1 if isinstance(damage, Damaged) else None
        yield damage.reason
    copied = counted(verifying.salvage(store, path, last), "entry", "entries")
    yield f"Copied {copied} to {path}. {store.path} is left as it was."


class Backup(Tool, frozen=True, tag="backup"):
    """Write every entry of every line to a JSON Lines file. It holds the secrets too.

    > backup lordran.jsonl
    """

    topic = SAFEKEEPING

    file: Annotated[str, Word("FILE", FILE)]


def backup(command: Backup, desk: Desk) -> Answer:
    store, last = desk.history.store, desk.history.campaign.version
    lines = with_progress(backups.backup_lines(store, last), last + 2, "Backing up")
    if command.file == outputs.STANDARD_OUTPUT:
        return outputs.to_standard_output(f"{line}\n" for line in lines)
    path = desk.locate(command.file)
    backups.require_replaceable(path, store, last)
    told = f"Backed up {counted(last, 'entry', 'entries')} to {path}."
    return outputs.to_file(path, (f"{line}\n" for line in lines), told)


class Restore(Tool, frozen=True, tag="restore"):
    """Make a new campaign from a backup. It never overwrites.

    > restore lordran.jsonl lordran-restored
    """

    topic = SAFEKEEPING
    needs_campaign = False
    stands_alone = True

    file: Annotated[str, Word("FILE", FILE)]
    name: Annotated[str, Word("NAME", FILE)]


def restore(command: Restore, desk: Desk) -> Answer:
    source, path = desk.locate(command.file), new_path(desk, command.name)
    # An undecodable byte is kept as a mark, so that its line fails its checksum and is named.
    with inputs.reading(source), source.open(encoding=inputs.ENCODING, errors="replace") as file:
        entries = backups.restore(file, path, source.name)
    return [f"Restored {counted(entries, 'entry', 'entries')} to {path}."]
