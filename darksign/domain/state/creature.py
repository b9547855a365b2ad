"""A player character or a foe."""

from typing import Generic

from msgspec import Struct

from darksign.domain.grid.squares import Space, space_at
from darksign.domain.state.sheet import SheetT
from darksign.domain.stored.values import (
    NO_FLASK,
    Condition,
    Counter,
    CreatureId,
    Effect,
    Flask,
    Form,
    LifeState,
    Place,
    Side,
    SpawnRecipe,
    Value,
)
from darksign.domain.vocabulary import SIZES

AVERAGE_SCORE = 10


class Creature(Struct, Generic[SheetT], frozen=True, omit_defaults=True, kw_only=True, gc=False):
    id: CreatureId
    name: str
    serial: int
    """Its place among all creatures ever made. Its dice and its ties go by this."""
    area: str
    sheet: SheetT
    is_player: bool = False
    side: Side = "foe"
    recipe: SpawnRecipe | None = None
    stat_block: str | None = None
    known_as: str | None = None
    """The name that the players still know, after a renaming that they did not witness."""
    is_stranger: bool = False
    """No character has seen it yet."""
    state: LifeState = "up"
    hp: int = 0
    max_hp: int = 0
    max_hp_exhausted: int = 0
    """What exhaustion has taken off it."""
    temp_hp: int = 0
    scores: dict[str, int] = {}
    speed: int = 30
    size: str = "medium"
    skills: tuple[str, ...] = ()
    square: str | None = None
    prone: bool = False
    conditions: tuple[Condition, ...] = ()
    effects: tuple[Effect, ...] = ()
    concentration: Effect | None = None
    """What it keeps up. The modifiers are in the effects that this holds, on whomever."""
    resistant: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    hidden: bool = False
    boss: bool = False
    respawns: bool | None = None
    """None unless the DM has said."""
    away: bool = False
    seconds_behind: int = 0
    """The time that passed elsewhere while it was in a fight. All its durations leave that out."""
    souls_worth: int = 0
    """What its death gives the party."""
    carried: dict[str, int] = {}
    equipped: tuple[str, ...] = ()
    wielded: str | None = None
    prices: dict[str, int | None] = {}
    """What it asks as a merchant, where that is not the pack's price. None is not for sale."""
    learned: tuple[str, ...] = ()
    """Feats, spells, and features other than its class's."""
    counters: tuple[Counter, ...] = ()
    spent: dict[str, int] = {}
    """The uses that are gone, by feature or counter."""
    stopped: tuple[str, ...] = ()
    """Features that damage has stopped from working at its next turn."""
    secret_gains: tuple[str, ...] = ()
    """What a character carries or has learned without the players' knowing."""
    form: Form = "undead"
    deaths: int = 0
    hollowing: int = 0
    bloodstain: Place | None = None
    flask: Flask = NO_FLASK
    overrides: dict[str, Value] = {}
    """Derived fields that the DM has set by hand."""
    rolls: dict[str, int] = {}
    """How many rolls the engine has made for it, by purpose."""

    @property
    def public_name(self) -> str:
        """What the players call it, or will when they see it."""
        return self.known_as or self.name

    @property
    def is_alive(self) -> bool:
        return self.state in ("up", "down")

    @property
    def is_present(self) -> bool:
        return self.is_alive and not self.away

    @property
    def can_respawn(self) -> bool:
        is_one_of_a_kind = self.boss or self.side == "neutral"
        return not is_one_of_a_kind if self.respawns is None else self.respawns

    def is_enemy_of(self, other: "Creature") -> bool:
        return self.side != other.side and "neutral" not in (self.side, other.side)

    @property
    def space(self) -> Space | None:
        return space_at(self.square, SIZES[self.size]) if self.square else None

    def space_at(self, square: str) -> Space:
        return space_at(square, SIZES[self.size])

    def score(self, ability: str) -> int:
        return self.scores.get(ability, AVERAGE_SCORE)

    def modifier(self, ability: str) -> int:
        return (self.score(ability) - AVERAGE_SCORE) // 2

    def has_condition(self, name: str) -> bool:
        return bool(self.conditions) and any(it.name == name for it in self.conditions)

    def feet_to(self, other: "Creature") -> int | None:
        """None when either has no square, or they are in different areas."""
        here, there = self.space, other.space
        if here is None or there is None or self.area != other.area:
            return None
        return here.feet_to(there)

    @property
    def health(self) -> str:
        """How hurt it looks: all that players learn of a foe's HP."""
        if self.state != "up":
            return self.state
        if self.hp >= self.max_hp:
            return "unhurt"
        if self.hp * 2 > self.max_hp:
            return "hurt"
        return "bloodied" if self.hp * 4 > self.max_hp else "near death"
