"""Going back and forward: undo, redo, rewind and mark."""

from itertools import islice
from typing import Annotated

from darksign.cli.desk import Desk, Tool
from darksign.cli.screens.answers import changes
from darksign.cli.screens.log import entry_label
from darksign.cli.spans import Styled
from darksign.cli.terminal import Answer, Line
from darksign.cli.verbs.common import HISTORY, POINT, DryRun, Why
from darksign.domain.engine import kinds
from darksign.domain.engine.syntax import Option, Word
from darksign.replay import jumps
from darksign.replay.entry import Entry
from darksign.replay.history import History

MOST_LISTED = 8
MOST_COMPARED = 4 * MOST_LISTED


class Undo(Tool, frozen=True, tag="undo"):
    """Take back the last game command, or the last N. An amendment counts as one.

    > undo
    > undo 2
    """

    topic = HISTORY

    steps: Annotated[int, Word("N", kinds.POSITIVE)] = 1
    why: Why = ""


def undo(command: Undo, desk: Desk) -> Answer:
    history = desk.history
    jump = jumps.undo(history, command.steps, command.why)
    undone = [history.entry(jump.entry.left)]
    while len(undone) < min(command.steps, MOST_LISTED + 1):
        undone.append(history.entry(undone[-1].undoes_to))
    return _tell_jump(history, jump, "Undone", _listed("Took back", undone))


class Redo(Tool, frozen=True, tag="redo"):
    """Take back the latest undo or rewind, as long as nothing has been played since.

    > redo
    """

    topic = HISTORY


def redo(command: Redo, desk: Desk) -> Answer:
    jump = jumps.redo(desk.history)
    return _tell_jump(desk.history, jump, "Redone", _crossed(desk.history, jump.entry))


class Rewind(Tool, frozen=True, tag="rewind"):
    """Go to any point, on an abandoned line too. Nothing is deleted.

    A POINT is an entry's number, before:N, a mark, turn, turn:WHO, turn:WHO-1, round, round:N,
    session, session:N or start. The engine's dice come up the same again unless you --reroll.

    > rewind turn:oscar --why "he was out of reach"
    > rewind before:42 --dry-run
    """

    topic = HISTORY

    point: Annotated[str, Word("POINT", POINT)]
    why: Why = ""
    reroll: Annotated[bool, Option("--reroll", "Fresh dice from here on; the log says so.")] = False
    dry_run: DryRun = False


def rewind(command: Rewind, desk: Desk) -> Answer:
    history = desk.history
    with history.all_or_nothing(keep=not command.dry_run):
        jump = jumps.rewind(history, command.point, command.why, command.reroll)
        answer = _tell_jump(history, jump, "Rewound", _crossed(history, jump.entry))
    if command.dry_run:
        return [f"A rewind to {jump.entry.base} would do this. Nothing is written.", *answer[1:]]
    return answer


def _tell_jump(history: History, jump: jumps.Jump, went: str, crossed: list[Line]) -> list[Line]:
    entry = jump.entry
    fresh = ", with fresh dice" if entry.reroll else ""
    headline = f"{went}: the game stands after entry {entry.base}{fresh}."
    is_going_back = entry.base < entry.left
    return [
        [entry_label(entry.number), headline],
        *crossed,
        *changes(history.system, jump.before, jump.after, is_going_back),
    ]


def _crossed(history: History, jump: Entry) -> list[Line]:
    """The commands nearest to each end of the jump that the other end does not have."""
    left = list(islice(history.back_from(jump.left), MOST_COMPARED))
    reached = list(islice(history.back_from(jump.base), MOST_COMPARED))
    shared = {it.number for it in left} & {it.number for it in reached}
    fork = max(shared, default=min(jump.left, jump.base))
    # An amendment's closing entry is left out: its correction is listed if that is crossed.
    taken_back = [it for it in left if it.number > fork and it.kind == "play"]
    brought_back = [it for it in reached if it.number > fork and it.kind == "play"]
    return _listed("Took back", taken_back) + _listed("Brought back", brought_back)


def _listed(verb: str, entries: list[Entry]) -> list[Line]:
    lines = [f"  {verb} #{entry.number}: {entry.text}" for entry in entries[:MOST_LISTED]]
    if len(entries) > MOST_LISTED:
        lines.append("  ...and more before those")
    return [[Styled(line, "dim")] for line in lines]


class Mark(Tool, frozen=True, tag="mark"):
    """Name the present point. A mark survives rewinds, and marking a name again moves it.

    > mark before-the-boss
    """

    topic = HISTORY

    name: Annotated[str, Word("NAME", kinds.NAME)]


def mark(command: Mark, desk: Desk) -> Answer:
    marks = desk.history.campaign.marks
    entry = jumps.mark(desk.history, command.name)
    moved = f" (it was at {marks[entry.mark][-1]})" if entry.mark in marks else ""
    return [[entry_label(entry.number), f"Marked {entry.base} as {entry.mark}{moved}"]]
