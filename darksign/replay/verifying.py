"""Checking every stored byte, and saving what is sound."""

from collections.abc import Iterator
from pathlib import Path

from darksign.replay.campaign import BEFORE_THE_START, Campaign
from darksign.replay.codec import unseal
from darksign.replay.entry import FIRST_ENTRY, Entry, Sealed
from darksign.replay.errors import Damaged, StorageTrouble, Unsound
from darksign.replay.playing import new_campaign
from darksign.replay.snapshots import snapshot_of
from darksign.replay.store import PAGE, Store
from darksign.replay.timeline import Timeline


def fold_from_the_start(store: Store, last: int) -> Iterator[Campaign]:
    """The Campaign after each entry, on every line, with each checksum checked."""
    timeline = Timeline(store)
    return timeline.replay(BEFORE_THE_START, timeline.entries(FIRST_ENTRY, last))


def last_expected(store: Store) -> int:
    """A snapshot from after the last entry shows that entries were cut off the end."""
    snapshot = next((version for version, it in store.snapshots_back_from(None) if it), 0)
    return max(snapshot, store.head())


def checked_campaigns(store: Store, last: int) -> Iterator[Campaign]:
    """A fold from the start that also holds each stored snapshot against it."""
    stored = {}
    for campaign in fold_from_the_start(store, last):
        if campaign.version % PAGE == FIRST_ENTRY:
            stored = store.snapshots_between(campaign.version, campaign.version + PAGE - 1)
        if campaign.version in stored and stored[campaign.version] != snapshot_of(campaign):
            raise BadSnapshot(campaign.version)
        yield campaign


class BadSnapshot(Unsound):
    def __init__(self, number: int) -> None:
        super().__init__(
            f"The snapshot at entry {number} does not match the entries.",
            "A snapshot is only a cache, so no play is lost: "
            "`verify --salvage NAME` makes a copy with fresh ones.",
        )


def sound_rows(store: Store, last: int) -> Iterator[Sealed]:
    """Each entry with its stored bytes, up to the first that is damaged."""
    checksum = ""
    for first in range(FIRST_ENTRY, last + 1, PAGE):
        numbers = range(first, min(first + PAGE, last + 1))
        for number, row in zip(numbers, _readable_rows(store, numbers), strict=True):
            entry: Entry = unseal(number, row, store.codec.entries)
            if entry.previous != checksum:
                raise Damaged(number, "does not follow from the entry before it")
            checksum = entry.checksum
            yield Sealed(entry, row)


def _readable_rows(store: Store, numbers: range) -> Iterator[bytes]:
    """When a page is incomplete, going row by row finds exactly where the damage starts."""
    try:
        rows = store.rows(numbers[0], numbers[-1])
    except StorageTrouble:
        rows = []
    if len(rows) == len(numbers):
        yield from rows
        return
    for number in numbers:
        rows = store.rows(number, number)
        if not rows:
            raise Damaged(number, "is missing")
        yield rows[0]


def salvage(store: Store, path: Path, last: int | None) -> int:
    """Copy the entries before the first damaged one into a new campaign. Returns how many."""
    rows = _until_trouble(sound_rows(store, last or store.head()))
    with new_campaign(path, next(rows)) as copy:
        for sealed in rows:
            try:
                copy.adopt(sealed)
            except Damaged:
                break
            if sealed.entry.number % (10 * PAGE) == 0:
                copy.save()
        return copy.campaign.version


def _until_trouble(rows: Iterator[Sealed]) -> Iterator[Sealed]:
    try:
        yield from rows
    except StorageTrouble:
        return
