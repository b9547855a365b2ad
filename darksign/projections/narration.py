"""An entry in sentences, with its dice."""

from collections.abc import Iterator

from msgspec import Struct

from darksign.domain.events.base import Clause, Event, Scene
from darksign.domain.events.currency import SoulsGained
from darksign.domain.events.deeds import Rolled
from darksign.domain.state.game import Game
from darksign.projections.viewpoint import Viewpoint
from darksign.replay.entry import Entry


class Face(Struct, frozen=True):
    sides: int
    face: int
    by: str
    """Who rolled it: the table or the engine."""


class Roll(Struct, frozen=True):
    roller: str
    purpose: str
    faces: tuple[Face, ...]
    """Empty when the player called a total."""
    result: int


class Told(Struct, frozen=True):
    entry: Entry
    before: Game
    after: Game
    sentences: list[str]
    rolls: list[Roll]
    events: list[tuple[Event, str | None]]
    """Those that the viewer may know of, each with its own words."""
    openers: list[Event]
    """The event that each sentence begins with."""


def narrate(entry: Entry, before: Game, for_dm: bool = True) -> Told:
    sentences: list[str] = []
    rolls, events, openers = [], [], []
    game, last_told = before, None
    for event in entry.events:
        scene = Scene(game, event.evolve(game), for_dm, last_told)
        game = scene.after
        if event.secret and not for_dm:
            continue
        if isinstance(event, Rolled):
            rolls.append(_roll(event, scene))
        words = event.tell_dm(scene) if for_dm else event.tell(scene)
        events.append((event, words))
        if isinstance(words, Clause):
            sentences[-1] += words
        elif words and (share := _further_share(event, scene)):
            sentences[-1] = _with_share(sentences[-1], *share)
        elif words:
            sentences.append(words)
            openers.append(event)
        last_told = event if words else last_told
    return Told(entry, before, game, sentences, rolls, events, openers)


def _further_share(event: Event, scene: Scene) -> tuple[str, str] | None:
    """More of the same foe's souls as those just told: whose and how many, and the reason."""
    previous = scene.last_told
    if not (isinstance(event, SoulsGained) and isinstance(previous, SoulsGained)):
        return None
    if event.about is None or event.about != previous.about:
        return None
    return f"{scene.name(event.to)} {event.amount:,}", f" ({event.tell_reason(scene)})"


def _with_share(sentence: str, share: str, reason: str) -> str:
    return f"{sentence.removesuffix(reason)}, {share}{reason}"


def story(view: Viewpoint) -> Iterator[Told]:
    """Every entry in view. For players, one that is wholly secret has no sentences."""
    for entry, before, _ in view.steps():
        yield narrate(entry, before, view.for_dm)


def _roll(rolled: Rolled, scene: Scene) -> Roll:
    faces = (Face(it.sides, it.face, "table" if it.given else "engine") for it in rolled.dice)
    roller = scene.name(rolled.who) if rolled.who else "DM"
    return Roll(roller, rolled.purpose, tuple(faces), rolled.result)


def tell_rolls(rolls: list[Roll]) -> str:
    """Such as "attack d20=14 (table); damage d6=5 (engine)"."""
    are_several = len({roll.roller for roll in rolls}) > 1
    return "; ".join(f"{it.roller} " * are_several + f"{it.purpose} {_faces(it)}" for it in rolls)


def tell_roll(roll: Roll) -> str:
    """In full, such as "Oscar's damage: 7 from d6=3,4 (engine)"."""
    outcome = f"{roll.result} from {_faces(roll)}" if roll.faces else _faces(roll)
    return f"{roll.roller}'s {roll.purpose}: {outcome}"


def _faces(roll: Roll) -> str:
    groups: dict[tuple[int, str], list[str]] = {}
    for face in roll.faces:
        groups.setdefault((face.sides, face.by), []).append(str(face.face))
    told = [f"d{sides}={','.join(faces)} ({by})" for (sides, by), faces in groups.items()]
    return " ".join(told) or f"{roll.result} (called)"
