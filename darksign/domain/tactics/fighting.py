"""Playing a whole fight out, with every creature playing itself."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from darksign.domain.commands.fights import Next, StartFight
from darksign.domain.commands.rulings import Kill
from darksign.domain.dice.source import DiceSource
from darksign.domain.engine.deciding import decide
from darksign.domain.engine.syntax import Command
from darksign.domain.engine.system import Play
from darksign.domain.events.actions import Moved, Rolled
from darksign.domain.events.base import Event
from darksign.domain.events.fixtures import DoorOpened
from darksign.domain.events.health import Damaged
from darksign.domain.state.game import Game
from darksign.domain.tactics.answering import answered
from darksign.domain.tactics.tactician import MOST_COMMANDS, Tactician

Ending = Literal["win", "loss", "unfinished"]

MOST_ROUNDS = 100
MOST_QUIET_ROUNDS = 20
"""In a row, with no die rolled. That is time enough to cross the largest map."""
MOST_IDLE_ROUNDS = 2
"""In a row, with nobody moving either. Reloading can take one."""
ROUNDS_TO_TEND = 10


class AutomaticFight:
    """The fight in focus. If there is none, it begins with the party and the foes there."""

    def __init__(self, tactician: Tactician, game: Game, dice: DiceSource) -> None:
        self.game = game
        self.ending: Ending = "unfinished"
        self.rounds = 0
        """How many it was fought in, counting the one that was under way."""
        self._tactician = tactician
        self._dice = dice
        self._round = self._last_roll = self._last_action = 0
        self._characters: list[str] = []
        self._foes: list[str] = []
        self._legendary: list[str] = []

    def plays(self) -> Iterator[Play]:
        """Every command, as it was decided. `game` and the rest are final once they run out."""
        if self.game.fight is None:
            yield self._give(StartFight())
        fighters = [self.game.creatures[who] for who in self.game.order]
        self._characters = [it.id for it in fighters if it.is_player and it.side == "party"]
        self._foes = [it.id for it in fighters if it.side == "foe"]
        blocks = ((it.id, self.game.stat_block(it)) for it in fighters)
        self._legendary = [
            who for who, it in blocks if it and (it.legendary_actions or it.next_phase)
        ]
        assert self.game.fight
        first = self._round = self._last_roll = self._last_action = self.game.fight.round
        commands = self._commands()
        while not self._is_decided() and self._is_going_somewhere(first):
            yield next(commands)
        self.rounds = min(MOST_ROUNDS, self._round - first + 1)
        if self.ending == "win":
            last = self._round + ROUNDS_TO_TEND
            while self.game.fight and self._round < last and self._needs_tending():
                yield next(commands)
        elif self.ending == "loss" and (fallen := self._in_state("down")):
            yield self._give(Kill(who=tuple(fallen)))

    def _commands(self) -> Iterator[Play]:
        while True:
            if acting := self.game.turn:
                for _ in range(MOST_COMMANDS):
                    play = self._tactician.next_play(self.game, acting, self._dice)
                    if play is None:
                        break
                    yield self._take(play)
            for who in self._legendary:
                if who != acting and (
                    play := self._tactician.legendary_play(self.game, who, self._dice)
                ):
                    yield self._take(play)
            yield self._give(Next(ending=acting))

    def _give(self, command: Command) -> Play:
        return self._take(self._decide(self.game, command))

    def _decide(self, game: Game, command: Command) -> Play:
        return decide(self._tactician.system, game, command, self._dice, origin=0)

    def _take(self, play: Play) -> Play:
        if play.offers:
            play = answered(play, partial(self._decide, play.before), lambda creature: True)
        self.game = play.game
        if fight := play.game.fight:
            self._round = fight.round
        if self._last_roll < self._round and any(isinstance(it, Rolled) for it in play.events):
            self._last_roll = self._round
        if self._last_action < self._round and (
            any(map(_is_action, play.events)) or self._may_change_in_time()
        ):
            self._last_action = self._round
        return play

    def _is_decided(self) -> bool:
        creatures = self.game.creatures
        if not any(creatures[who].state == "up" for who in self._characters):
            self.ending = "loss"
        elif not any(creatures[who].state == "up" for who in self._foes):
            self.ending = "win"
        return self.ending != "unfinished"

    def _is_going_somewhere(self, first: int) -> bool:
        is_idle = self._round - self._last_action > MOST_IDLE_ROUNDS
        is_quiet = self._round - self._last_roll >= MOST_QUIET_ROUNDS
        return not (is_idle or is_quiet) and self._round - first < MOST_ROUNDS

    def _may_change_in_time(self) -> bool:
        fighters = (self.game.creatures[who] for who in self.game.order)
        living = (it for it in fighters if it.is_alive)
        return any(it.conditions or it.effects or it.state == "down" for it in living)

    def _needs_tending(self) -> bool:
        """One who is down when the last foe falls may still die."""
        is_urgent = self._tactician.system.procedures.counts_rounds
        return bool(self._in_state("down")) and is_urgent(self.game)

    def _in_state(self, state: str) -> list[str]:
        return [who for who in self._characters if self.game.creatures[who].state == state]


def _is_action(event: Event) -> bool:
    """A step that is owed for an unused dodge gets nobody anywhere."""
    if isinstance(event, Moved):
        return event.manner != "steps"
    return isinstance(event, Rolled | Damaged | DoorOpened)
