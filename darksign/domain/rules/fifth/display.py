"""What the DM's screen shows of a creature on 5e's turn."""

import math
from typing import Any

from darksign.domain.engine.system import Display
from darksign.domain.rules.fifth import classes, madness, mortality, numbers
from darksign.domain.rules.fifth.sheet import Creature, Game
from darksign.domain.rules.fifth.values import Madness
from darksign.domain.stored.values import Value
from darksign.domain.vocabulary import MINUTE, counted, tell_time


def budget(game: Game, creature: Creature) -> str:
    turn = creature.sheet.turn
    left = []
    if not turn.reason_not_to_act:
        if turn.has_action:
            left.append("action")
        if attacks := turn.attacks_left + turn.extra_attacks:
            left.append(f"{attacks} atk")
    left.append(f"{numbers.feet_left(game, creature)}ft")
    return " ".join(left)


def reminders(game: Game, creature: Creature) -> list[str]:
    found = _life_and_death(game, creature) + creature.sheet.turn.reminders()
    if creature.is_alive and numbers.is_burdened(game, creature):
        found.append("slowed 10 ft")
    if creature.is_alive and (slots := classes.slots_left(game, creature)):
        found.append(f"slots {'/'.join(map(str, slots))}")
    return found + _madnesses(game, creature)


def _life_and_death(game: Game, creature: Creature) -> list[str]:
    sheet = creature.sheet
    found = []
    if mortality.is_dying(creature):
        successes = counted(sheet.successes, "success", "successes")
        found.append(f"dying: {successes}, {counted(sheet.failures, 'failure')}")
    if sheet.wakes_at is not None:
        found.append("stable")
    if mortality.will_rise(game, creature):
        wait = sheet.rises_at - game.clock_of(creature.id)
        found.append(f"can rise in {_roughly(wait)}" if wait > 0 else "can rise")
    return found


def hollowing(game: Game, creature: Creature) -> dict[str, Value]:
    return {
        "hollow_dc": madness.HOLLOW_DC.of(game, creature),
        "decayed": creature.sheet.decayed,
        "madness": tuple(_madnesses(game, creature)),
    }


def _madnesses(game: Game, creature: Creature) -> list[str]:
    def tell(it: Madness) -> str:
        left = (
            f"{_roughly(it.until - game.clock_of(creature.id))} left" if it.until else "indefinite"
        )
        return f"{it.name} ({left})"

    return [tell(it) for it in creature.sheet.madness]


def _roughly(seconds: int) -> str:
    """To the minute, rounded up."""
    return tell_time(max(0, math.ceil(seconds / MINUTE) * MINUTE))


DISPLAY: Display[Any] = Display(
    budget=budget, reminders=reminders, hollowing=hollowing, speed=numbers.speed_of
)
