"""A system's way of playing a turn, and what a creature has to go by. Each names the other."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Generic

from msgspec import Struct

from darksign.domain.engine.syntax import Action, Command
from darksign.domain.engine.system import System
from darksign.domain.fields.building import Derived
from darksign.domain.grid.ground import Ground
from darksign.domain.grid.squares import FEET_PER_SQUARE
from darksign.domain.mechanics import aiming, routes, speeds
from darksign.domain.state.creature import Creature
from darksign.domain.state.game import Game
from darksign.domain.state.sheet import SheetT
from darksign.domain.stored.values import CreatureId
from darksign.domain.tactics import quarry
from darksign.domain.tactics.repertoire import Means, Repertoire


class Aim(Struct, frozen=True):
    """Targets by name, or a square for an area. With neither, it is used on or around its user."""

    targets: tuple[CreatureId, ...] = ()
    square: str | None = None


class Tactics(Struct, Generic[SheetT], frozen=True, kw_only=True):
    turn: Callable[["Situation[SheetT]"], Iterator[Command]]
    """What it might do next, best first. The first that the rules accept is played."""
    times: Callable[["Situation[SheetT]", Means], float]
    """How often it could use that in what is left of its turn. If it cannot pay, 0."""
    feet: Callable[["Situation[SheetT]"], int]
    """How far its next move can take it."""
    command: Callable[[CreatureId, Means, Aim], Action]


class Situation(Generic[SheetT]):
    def __init__(
        self,
        system: System[SheetT],
        tactics: Tactics[SheetT],
        game: Game[SheetT],
        actor: Creature[SheetT],
        repertoire: Repertoire,
        numbers: dict[Derived, int],
    ) -> None:
        self.system = system
        self.tactics = tactics
        self.game = game
        self.actor = actor
        self.repertoire = repertoire
        self._numbers = numbers

    @cached_property
    def fighters(self) -> list[Creature[SheetT]]:
        """The living, in its fight."""
        fight = self.game.fight_of(self.actor.id)
        everyone = (self.game.creatures[who] for who in (fight.order if fight else ()))
        return [it for it in everyone if it.is_present]

    @cached_property
    def enemies(self) -> list[tuple[Creature, int | None]]:
        """Its quarry first. Each comes with the feet to it, or None if either has no square."""
        return quarry.ranked(self.game, self.actor, self.fighters)

    @cached_property
    def is_engaged(self) -> bool:
        """An enemy stands next to it, with no thin wall between."""
        near = (it for it, feet in self.enemies if feet is not None and feet <= FEET_PER_SQUARE)
        return any(aiming.has_clear_line(self.game, self.actor, enemy) for enemy in near)

    @cached_property
    def feet(self) -> int:
        """Of its next move. Crawling costs double, and with no square there is nowhere to go."""
        if not self.actor.square or speeds.held_by(self.actor):
            return 0
        return self.tactics.feet(self) // (2 if self.actor.prone else 1)

    @cached_property
    def ground(self) -> Ground:
        return routes.ground_for(self.game, self.actor)

    def number(self, line: Derived) -> int:
        """Of its sheet. It is remembered, so it must follow from gear and effects alone."""
        if line not in self._numbers:
            self._numbers[line] = line.of(self.game, self.actor)
        return self._numbers[line]

    def times(self, means: Means) -> float:
        return self.tactics.times(self, means)

    def command(self, means: Means, aim: Aim) -> Action:
        return self.tactics.command(self.actor.id, means, aim)
