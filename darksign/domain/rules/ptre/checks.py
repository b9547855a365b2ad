"""What PtRE adds to checks and saves."""

from typing import Annotated

from darksign.domain.commands import rulings
from darksign.domain.engine.syntax import Option
from darksign.domain.engine.system import Edge, Trial
from darksign.domain.mechanics import trials
from darksign.domain.mechanics.rolling import NO_EDGE
from darksign.domain.rules.ptre import blows, settings
from darksign.domain.rules.ptre.sheet import Creature, Play


class Check(rulings.Check, frozen=True, tag="check"):
    """Roll a skill or ability check.

    > check oscar athletics 12
    > check rhea arcana 15 --expert
    """

    is_expert: Annotated[
        bool, Option("--expert", "With gated-checks on, only the proficient may try.")
    ] = False


def check(command: Check, play: Play) -> None:
    if command.is_expert and settings.GATED_CHECKS.of(play.game):
        for creature in map(play.creature, command.who):
            play.require(
                trials.is_proficient(play, creature, command.skill),
                f"This is for experts; {creature.name} is not proficient in {command.skill}.",
            )
    rulings.check(command, play)


def humanity_wards_off_curses(play: Play, creature: Creature, trial: Trial) -> Edge:
    if trial.sort == "save" and trial.ability == "wis" and trial.against in ("curse", "cursed"):
        return Edge(bonus=blows.humanity_bonus(play, creature))
    return NO_EDGE
