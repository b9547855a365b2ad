"""Trying changes out on a creature, without their entering the history."""

from darksign.domain.engine.system import Play
from darksign.domain.events.base import with_creature
from darksign.domain.state.creature import Creature
from darksign.domain.structs import replace


def draft_of(play: Play, creature: Creature) -> Play:
    return Play(
        play.system, with_creature(play.game, creature), play.command, play.dice_source, play.origin
    )


def lone_draft_of(play: Play, creature: Creature) -> Play:
    """With nobody else in it, so that its cost does not grow with the number in play."""
    game = replace(play.game, creatures={creature.id: creature})
    return Play(play.system, game, play.command, play.dice_source, play.origin)
