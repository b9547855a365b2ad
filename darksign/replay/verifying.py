"""Checking every stored byte, and saving what is sound."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from darksign.domain.state.game import Game
from darksign.replay.campaign import BEFORE_THE_START, Campaign
from darksign.replay.codec import unseal
from darksign.replay.entry import FIRST_ENTRY, Entry, Sealed
from darksign.replay.errors import BrokenChain, Unsound
from darksign.replay.files import FROM_A_COPY
from darksign.replay.playing import new_campaign
from darksign.replay.snapshots import snapshot_of
from darksign.replay.store import HIGHEST_VERSION, PAGE, Store
from darksign.replay.timeline import Timeline


class Step(NamedTuple):
    entry: Entry
    before: Game
    after: Game


def fold_from_the_start(store: Store, last: int) -> Iterator[Campaign]:
    """The Campaign after each entry, on every line, with each checksum checked."""
    timeline, campaign = Timeline(store), BEFORE_THE_START
    for entry in timeline.entries(FIRST_ENTRY, last):
        campaign = timeline.follow(campaign, entry)
        yield campaign


def last_expected(store: Store) -> int:
    """A snapshot from after the last entry shows that entries were cut off the end."""
    snapshot = next((it.campaign.version for it in store.snapshots_back_from(None)), 0)
    try:
        return max(snapshot, store.count())
    except Unsound:
        return HIGHEST_VERSION  # The file is broken somewhere, and reading on will find where.


def checked_steps(store: Store, last: int) -> Iterator[Step]:
    """Every entry of every line. A bad snapshot is told last, since a bad entry may explain it."""
    timeline, campaign = Timeline(store), BEFORE_THE_START
    trouble: Unsound | None = None
    stored: set[int] = set()
    for entry in timeline.entries(FIRST_ENTRY, last):
        before = timeline.state_before(entry)
        campaign = timeline.follow(campaign, entry)
        try:
            if entry.number % PAGE == FIRST_ENTRY:
                stored = store.snapshot_numbers(entry.number, entry.number + PAGE - 1)
            if entry.number in stored and not trouble:
                _check_snapshot(store, campaign)
        except Unsound as found:
            trouble = trouble or found
        yield Step(entry, before, campaign.game)
    if trouble:
        raise trouble
    store.check_structure()


def _check_snapshot(store: Store, campaign: Campaign) -> None:
    number = campaign.version
    snapshot = next(store.snapshots_back_from(number), None)
    if snapshot == snapshot_of(campaign):
        return
    held = snapshot.campaign if snapshot else BEFORE_THE_START
    if held.version == number and held.checksum != campaign.checksum:
        raise Unsound(
            f"Entry {number}, or one before it, was rewritten after its snapshot was taken.",
            FROM_A_COPY,
        )
    raise Unsound(
        f"The snapshot at entry {number} does not match the entries.",
        "A snapshot is only a cache, so no play is lost: "
        "`verify --salvage NAME` makes a copy with fresh ones.",
    )


def sound_rows(store: Store, last: int) -> Iterator[Sealed]:
    """Each entry with its stored bytes, up to the first that is damaged."""
    checksum = ""
    for first in range(FIRST_ENTRY, last + 1, PAGE):
        for number, row in enumerate(store.rows(first, min(first + PAGE - 1, last)), first):
            entry = unseal(number, row, store.codec.entries)
            if entry.previous != checksum:
                raise BrokenChain(number)
            checksum = entry.checksum
            yield Sealed(entry, row)


def salvage(store: Store, path: Path, last: int) -> None:
    """Copy the entries up to `last` into a new campaign, with fresh snapshots."""
    rows = sound_rows(store, last)
    with new_campaign(path, next(rows)) as copy:
        for sealed in rows:
            copy.adopt(sealed)
