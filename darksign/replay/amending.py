"""Correcting one entry, then deciding every later command again with the dice that it had."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from darksign.domain.dice.cup import Cup, KeptDie
from darksign.domain.engine.syntax import Action, Command
from darksign.domain.errors import DarksignError, NotUnderstood, Refused
from darksign.domain.events.deeds import Rolled
from darksign.replay.entry import Entry
from darksign.replay.errors import StorageTrouble
from darksign.replay.history import History
from darksign.replay.playing import Lineage, Order, Played, play_onto


class Conflict(Struct, frozen=True):
    entry: Entry
    reason: str

    def __str__(self) -> str:
        return f"entry {self.entry.number} ({self.entry.text}): {self.reason}"


class Conflicted(Refused):
    def __init__(self, conflicts: list[Conflict]) -> None:
        listed = "".join(f"\n  {conflict}" for conflict in conflicts)
        super().__init__(
            f"After that correction, these commands would be refused:{listed}",
            "Nothing was written. Add --skip-conflicts to drop them, or rewind and play on.",
        )


class Amendment(Struct, frozen=True):
    closing: Entry
    correction: Played | None
    redecided: list[tuple[Entry, Played]]
    """Each later entry as it was, and as it is now."""
    skipped: list[Conflict]


def on_live_line(history: History, entry: Entry) -> Entry:
    """The entry itself, or the copy of it that an earlier amendment made."""
    if entry.kind != "play":
        raise NotUnderstood(
            f"Entry {entry.number} ({entry.text}) is not a game command.", "`log` shows those."
        )
    for live in history.back_from(history.tip):
        if live.origin == entry.origin:
            return live
        if live.number < entry.origin:
            break
    raise Refused(
        f"Entry {entry.number} is not on the live line.", "`branches` shows how to return to it."
    )


def command_of(history: History, entry: Entry) -> Command:
    try:
        return history.store.codec.commands.decode(entry.command)
    except msgspec.DecodeError:
        raise Refused(
            f"This darksign cannot decide entry {entry.number} again.", "Rewind and play on."
        ) from None


def amend(
    history: History,
    target: Entry,
    correction: Order | None,
    *,
    inserts: bool = False,
    skips_conflicts: bool = False,
    text: str,
    why: str = "",
) -> Amendment:
    """Replace the target, insert before it, or with no correction, drop it."""
    old_tip = history.tip
    later = [it for it in history.line(old_tip, since=target.number) if it.kind == "play"]
    if not inserts:
        del later[0]
    with history.all_or_nothing():
        corrected = _correct(history, target, correction, inserts) if correction else None
        base = corrected.entry.number if corrected else target.base
        redecided, conflicts = [], []
        for old in later:
            try:
                played = _decide_again(history, base, old)
            except StorageTrouble:
                raise
            except DarksignError as error:
                conflicts.append(Conflict(old, error.reason))
            else:
                redecided.append((old, played))
                base = played.entry.number
        if conflicts and not skips_conflicts:
            raise Conflicted(conflicts)
        game = history.state(base)
        closing = history.append("amend", base, game, text=text, why=why, left=old_tip)
    return Amendment(closing, corrected, redecided, conflicts)


def _correct(history: History, target: Entry, order: Order, inserts: bool) -> Played:
    if inserts:
        cup = Cup(history.dice_seed, order.faces)
        return play_onto(history, target.base, order, cup, corrected=True, time=target.time)
    old = command_of(history, target)
    order = replace(order, command=_inherit(order, old))
    kept = _kept_dice(target)
    if isinstance(old, Action) and isinstance(order.command, Action):
        actor = order.command.actor
        kept = ((actor if who == old.actor else who, purpose, die) for who, purpose, die in kept)
    cup = Cup(history.dice_seed, order.faces, kept=kept, spare=target.spare)
    lineage = _lineage(target)
    lineage["corrected"] = True
    return play_onto(history, target.base, order, cup, **lineage)


def _inherit(order: Order, old: Command) -> Command:
    """A correction stays secret if the old command was, and keeps what it does not restate."""
    new = replace(order.command, secret=order.command.secret or old.secret)
    if type(new) is not type(old):
        return new
    new = replace(new, force=new.force or old.force, say=new.say or old.say, why=new.why or old.why)
    if isinstance(new, Action) and isinstance(old, Action):
        # A d20's face restates the total to hit, and any other die's restates the damage.
        if new.hit is None and 20 not in order.faces:
            new = replace(new, hit=old.hit)
        if new.dmg is None and all(sides == 20 for sides in order.faces):
            new = replace(new, dmg=old.dmg)
    return new


def _decide_again(history: History, base: int, old: Entry) -> Played:
    order = Order(command_of(history, old), {}, old.text)
    cup = Cup(history.dice_seed, {}, kept=_kept_dice(old), spare=old.spare)
    return play_onto(history, base, order, cup, **_lineage(old))


def _lineage(old: Entry) -> Lineage:
    return Lineage(
        source=old.number, first_played=old.origin, time=old.time, corrected=old.corrected
    )


def _kept_dice(entry: Entry) -> Iterator[KeptDie]:
    for event in entry.events:
        if isinstance(event, Rolled):
            yield from ((event.who, event.purpose, die) for die in event.dice)
