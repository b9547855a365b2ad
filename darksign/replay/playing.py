"""Founding a campaign, and playing a command into it."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypedDict, Unpack

from msgspec import Raw, Struct

from darksign.domain.commands.table import Load
from darksign.domain.dice.cup import Ask, Cup, Faces
from darksign.domain.dice.notation import tell_faces
from darksign.domain.engine.play import Play, decide
from darksign.domain.engine.syntax import Command, Question
from darksign.domain.engine.system import System
from darksign.domain.mechanics.rolling import unused_totals
from darksign.domain.packs.definitions import Pack
from darksign.domain.state.game import Game
from darksign.replay.codec import UNSEALED, encode, seal
from darksign.replay.drafts import built_aside
from darksign.replay.entry import FIRST_ENTRY, Entry, Founding, Sealed
from darksign.replay.history import History
from darksign.replay.store import Store


class Order(Struct, frozen=True):
    """A game command as it was given: with the table's dice, and written out in full."""

    command: Command
    faces: Faces
    text: str


class Played(Struct, frozen=True):
    entry: Entry
    before: Game
    after: Game
    warnings: list[str]


class Lineage(TypedDict, total=False):
    """What an entry on an amended line keeps of the one that it came from."""

    source: int
    first_played: int
    time: int
    corrected: bool


def first_entry(system: System, starter: Pack, seed: int | None) -> Sealed:
    founding = Founding(system.name, os.urandom(16).hex() if seed is None else str(seed))
    loading = decide(system, Game(), Load(starter), Cup(founding.seed, {}), FIRST_ENTRY)
    entry: Entry = Entry(
        checksum=UNSEALED,
        number=FIRST_ENTRY,
        previous="",
        time=int(time.time()),
        base=0,
        kind="start",
        text=f"new --rules {system.name}",
        command=Raw(encode(founding)),
        events=tuple(loading.events),
    )
    return seal(entry)


@contextmanager
def new_campaign(path: Path, first: Sealed) -> Iterator[History]:
    """The file appears whole when the block ends, or not at all."""
    with built_aside(path) as draft, closing(History(Store.begin(draft, first))) as history:
        history.refresh()
        yield history
        history.save()


def play(history: History, order: Order, ask: Ask | None = None) -> Played:
    cup = Cup(history.dice_seed, order.faces, ask=ask)
    return play_onto(history, history.tip, order, cup)


def consult(history: History, question: Question) -> list[str]:
    cup = Cup(history.dice_seed, {})
    return decide(history.system, history.game, question, cup, origin=0).findings


def play_onto(
    history: History, base: int, order: Order, cup: Cup, **lineage: Unpack[Lineage]
) -> Played:
    before = history.state(base)
    origin = lineage.get("first_played") or history.campaign.version + 1
    decided = decide(history.system, before, order.command, cup, origin)
    entry = history.append(
        "play",
        base,
        decided.game,
        tuple(decided.events),
        text=order.text,
        why=order.command.why,
        command=Raw(encode(order.command)),
        spare=cup.spare(),
        **lineage,
    )
    return Played(entry, before, decided.game, decided.warnings + _left_over(decided))


def _left_over(decided: Play) -> list[str]:
    faces = [tell_faces(sides, spare) for sides, spare in decided.cup.unused().items()]
    unused = " ".join(faces + unused_totals(decided))
    return [f"No roll needed {unused}."] if unused else []
