"""Deciding one command: a scratch pad that is thrown away if the rules refuse."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic

from msgspec.structs import replace

from darksign.domain.dice.cup import Cup
from darksign.domain.engine.syntax import Action, Command
from darksign.domain.engine.system import System
from darksign.domain.errors import Refused
from darksign.domain.events.base import Event
from darksign.domain.events.deeds import Rolled
from darksign.domain.events.world import RuleWaived, Said
from darksign.domain.state.creature import Creature, CreatureId, SheetT
from darksign.domain.state.game import Game

FORCE_HINT = "Add --force to allow it anyway."


class Play(Generic[SheetT]):
    def __init__(
        self, system: System[SheetT], game: Game[SheetT], command: Command, cup: Cup, origin: int
    ) -> None:
        self.system = system
        self.game = game
        self.command = command
        self.cup = cup
        self.origin = origin
        """The entry in which this command was first played. New creatures' ids come from it."""
        self.events: list[Event] = []
        self.warnings: list[str] = []
        self.findings: list[str] = []
        self.is_secret = command.secret

    def creature(self, who: CreatureId) -> Creature[SheetT]:
        if who not in self.game.creatures:
            raise Refused("A creature that it names is not in play.", "`status` lists who is.")
        return self.game.creatures[who]

    def require(self, allowed: object, rule: str) -> None:
        if not allowed:
            self.refuse_unless_forced(rule)

    def refuse_unless_forced(self, rule: str) -> None:
        """--force waives the rule, and the log says so."""
        if not self.command.force:
            raise Refused(rule, FORCE_HINT)
        self.emit(RuleWaived(rule))

    @contextmanager
    def in_secret(self, is_secret: bool) -> Iterator[None]:
        """For what follows from an earlier secret, in a command that is not one."""
        was_secret = self.is_secret
        self.is_secret |= is_secret
        yield
        self.is_secret = was_secret

    def emit(self, event: Event) -> None:
        if self.is_secret or event.is_veiled(self.game):
            event = replace(event, secret=True)
        self.events.append(event)
        self.game = event.evolve(self.game)
        for react in self.system.reactions.get(type(event), ()):
            react(event, self)


def decide(system: System, game: Game, command: Command, cup: Cup, origin: int) -> Play:
    play = Play(system, game, command, cup, origin)
    system.commands[type(command)](command, play)
    if system.procedures.settle:
        system.procedures.settle(play)
    if command.say:
        play.emit(Said(command.say, secret=_is_behind_the_screen(play)))
    return play


def _is_behind_the_screen(play: Play) -> bool:
    command = play.command
    if isinstance(command, Action) and play.game.is_veiled(play.creature(command.actor)):
        return True
    happenings = [event for event in play.events if not isinstance(event, Rolled | RuleWaived)]
    return bool(happenings) and all(event.secret for event in happenings)
