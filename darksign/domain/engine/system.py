"""A rule system is a value: its commands, reactions, settings, sheet fields and procedures."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, cast, get_args

from msgspec import Struct

from darksign.domain.engine.syntax import Command, Kind
from darksign.domain.events.base import Event
from darksign.domain.state.creature import Creature, CreatureId, Flask, SheetT, Value
from darksign.domain.state.game import Game

if TYPE_CHECKING:
    from darksign.domain.engine.play import Play

ValueT = TypeVar("ValueT", bound=Value)

Handler = Callable[[Any, "Play"], None]
"""Decides a command or reacts to an event. Its first parameter's type says which."""

Parts = list[tuple[str, int]]
"""The named numbers that add up to a derived value."""


class Setting(Struct, Generic[ValueT], frozen=True):
    name: str
    default: ValueT
    kind: Kind
    meaning: str

    def of(self, game: Game) -> ValueT:
        return cast(ValueT, game.world.settings.get(self.name, self.default))


class Field(Struct, frozen=True):
    """One line of a sheet. It serves add, set, expect, status, why and diff."""

    name: str
    meaning: str
    kind: Kind
    get: Callable[[Game, Creature], Value]
    set: Callable[["Play", Creature, Any], None] | None = None
    parts: Callable[[Game, Creature], Parts] | None = None
    characters_only: bool = False

    def applies_to(self, creature: Creature) -> bool:
        return creature.is_player or not self.characters_only


class Wound(Struct, frozen=True):
    amount: int
    type: str | None = None


class Harm(Struct, frozen=True):
    """Damage as rolled, before anything reduces it."""

    wounds: tuple[Wound, ...]
    by: CreatureId | None = None
    cause: str = ""
    critical: bool = False
    magical: bool = False


class Trial(Struct, frozen=True):
    """Which d20 roll is being made."""

    sort: Literal["attack", "check", "save"]
    ability: str
    skill: str | None = None
    against: str | None = None
    """What a save resists, such as "curse"."""


class Edge(Struct, frozen=True):
    """The reasons for advantage and disadvantage on a d20, and a bonus to it."""

    advantages: tuple[str, ...] = ()
    disadvantages: tuple[str, ...] = ()
    bonus: int = 0

    def __add__(self, other: "Edge") -> "Edge":
        return Edge(
            self.advantages + other.advantages,
            self.disadvantages + other.disadvantages,
            self.bonus + other.bonus,
        )


class Procedures(Struct, Generic[SheetT], frozen=True, kw_only=True):
    """The questions that the core cannot answer for itself."""

    hurt: Callable[["Play[SheetT]", CreatureId, Harm], None]
    weigh_hp: Callable[["Play[SheetT]", CreatureId], None]
    """Act on what a creature's HP now means: down, up again or dead."""
    kill: Callable[["Play[SheetT]", CreatureId, str], None]
    fall: Callable[["Play[SheetT]", CreatureId, int], None]
    proficiency: Callable[[Game[SheetT], Creature[SheetT]], int]
    edge: Callable[["Play[SheetT]", Creature[SheetT], Trial], Edge]
    """What the system adds to a check or a save."""
    settle: Callable[["Play[SheetT]"], None] | None = None
    """Runs after every command, for rules that look at the table as a whole."""
    counts_rounds: Callable[[Game[SheetT]], bool]
    """Something is happening round by round, so a wait cannot skip ahead yet."""


class Display(Struct, Generic[SheetT], frozen=True, kw_only=True):
    """What matters at a glance in this system, for the DM's screen."""

    budget: Callable[[Game[SheetT], Creature[SheetT]], str]
    """What it has left to act with in a fight, such as "2 AP"."""
    reminders: Callable[[Game[SheetT], Creature[SheetT]], list[str]]
    hollowing: Callable[[Game[SheetT], Creature[SheetT]], dict[str, Value]]
    """Further columns of the hollowing table."""


class System(Struct, Generic[SheetT], frozen=True, kw_only=True, eq=False):
    name: str
    title: str
    sheet: type[SheetT]
    """A struct whose every field has a default."""
    flask: Flask
    """What a new character drinks from."""
    events: tuple[type[Event], ...]
    commands: Mapping[type[Command], Handler]
    reactions: Mapping[type[Event], list[Handler]]
    settings: Mapping[str, Setting[Any]]
    fields: Mapping[str, Field]
    """In the order in which they are set."""
    procedures: Procedures[SheetT]
    display: Display[SheetT]
    coins: Mapping[str, int] = {}
    """What each coin is worth in souls."""


def deciders(*handlers: Handler) -> dict[type[Command], Handler]:
    """A later command replaces an earlier one with the same verb."""
    by_verb = {subject_of(handler).verb_name(): handler for handler in handlers}
    return {subject_of(handler): handler for handler in by_verb.values()}


def reactions(*handlers: Handler) -> dict[type[Event], list[Handler]]:
    by_event: dict[type[Event], list[Handler]] = {}
    for handler in handlers:
        subject = subject_of(handler)
        for event in get_args(subject) or (subject,):
            by_event.setdefault(event, []).append(handler)
    return by_event


def by_name(*groups: Iterable[Any]) -> dict[str, Any]:
    """Index fields or settings. A later one replaces an earlier one, and takes its place."""
    return {item.name: item for group in groups for item in group}


def subject_of(handler: Callable[..., object]) -> Any:
    """What it handles: the type of its first parameter."""
    return next(iter(handler.__annotations__.values()))
