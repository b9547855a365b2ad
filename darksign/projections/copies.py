"""Matching the entries of one line with their copies on another, by first number."""

from msgspec import Struct

from darksign.replay.entry import Entry
from darksign.replay.history import History


class Copies(Struct, frozen=True):
    """Of the game commands since the two lines parted, oldest first. A pair is old, then new."""

    retyped: list[tuple[Entry | None, Entry]]
    """One that was inserted has no old entry."""
    redecided: list[tuple[Entry, Entry]]
    dropped: list[Entry]


def copies_between(history: History, old_tip: int, new_tip: int) -> Copies:
    old_line, new_line = history.since_parting(old_tip, new_tip)
    unmatched = {it.origin: it for it in old_line if it.kind == "play"}
    retyped, redecided = [], []
    for new in (it for it in new_line if it.kind == "play"):
        old = unmatched.pop(new.origin, None)
        if is_retyped(new, old):
            retyped.append((old, new))
        elif old:
            redecided.append((old, new))
    return Copies(retyped, redecided, dropped=list(unmatched.values()))


def is_retyped(entry: Entry, earlier: Entry | None) -> bool:
    if earlier is None or not earlier.corrected:
        return entry.corrected
    return entry.text != earlier.text or (entry.corrected and _is_a_new_file(entry, earlier))


def _is_a_new_file(entry: Entry, earlier: Entry) -> bool:
    """Two maps of one size are written out alike."""
    return entry.base == earlier.base and bytes(entry.command) != bytes(earlier.command)
