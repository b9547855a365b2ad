"""The abandoned lines, as a tree."""

from msgspec import Struct

from darksign.replay.entry import FIRST_ENTRY
from darksign.replay.history import History


class Branch(Struct):
    leaves_after: int
    """The last entry that it shares with its parent."""
    first: int
    point: int
    """Its last entry. Rewinding to this returns to it."""
    length: int
    last_command: str
    left_by: str = ""
    left_at: int = 0
    why: str = ""
    branches: list["Branch"] = []


def branches_of(history: History, tip: int, last: int) -> list[Branch]:
    """Those that leave the line which ends at `tip`, each with its own."""
    live = {entry.number for entry in history.back_from(tip)}
    roots: list[Branch] = []
    branch_of: dict[int, Branch] = {}
    for entry in history.entries(FIRST_ENTRY, last):
        left = branch_of.get(entry.left)
        if left and not (entry.kind == "redo" and left.left_by):
            left.left_by, left.left_at, left.why = entry.text, entry.number, entry.why
        if not entry.is_game or entry.number in live:
            continue
        parent = branch_of.get(entry.base)
        if parent and parent.point == entry.base:
            branch = parent
            branch.point, branch.last_command = entry.number, entry.text
            branch.length += 1
        else:
            branch = Branch(
                leaves_after=entry.base,
                first=entry.number,
                point=entry.number,
                length=1,
                last_command=entry.text,
            )
            siblings = parent.branches if parent else roots
            siblings.append(branch)
        branch_of[entry.number] = branch
    return roots
