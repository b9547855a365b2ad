"""Drops, lava and the other squares that hurt."""

from darksign.domain.dice.notation import split_damage
from darksign.domain.engine.play import Play
from darksign.domain.engine.system import Harm, Wound
from darksign.domain.events.fight import TurnBegan
from darksign.domain.grid.maps import Map
from darksign.domain.grid.squares import Space
from darksign.domain.mechanics import harm, strikes, trials
from darksign.domain.mechanics.rolling import roll
from darksign.domain.packs.definitions import Hazard
from darksign.domain.state.creature import CreatureId
from darksign.domain.state.game import Game
from darksign.domain.vocabulary import read_save


def hazards_under(game: Game, drawn: Map, space: Space) -> list[Hazard]:
    """A large creature only falls when nothing at all is under it."""
    if not drawn.legend:
        return []
    names = [drawn.hazard_at(cell) for cell in space.cells()]
    hazards = [game.catalog.hazard(name) for name in dict.fromkeys(names) if name]
    return [hazard for hazard in hazards if not hazard.fall or all(names)]


def suffer(play: Play, who: CreatureId, hazard: Hazard) -> None:
    saved = hazard.save and trials.saves(play, who, read_save(hazard.save), hazard.condition)
    if hazard.fall and not saved:
        play.system.procedures.fall(play, who, hazard.fall)
    if hazard.damage and play.creature(who).is_alive and (hazard.half or not saved):
        wounds = tuple(
            Wound(max(0, roll(play, who, "hazard", dice)), damage_type)
            for dice, damage_type in map(split_damage, hazard.damage)
        )
        rolled = Harm(wounds, cause=hazard.name)
        play.system.procedures.hurt(play, who, harm.halved(rolled) if saved else rolled)
    if not saved:
        strikes.afflict(play, who, hazard)


def some_hazards_strike_every_turn(event: TurnBegan, play: Play) -> None:
    creature = play.creature(event.who)
    drawn = play.game.area_of(creature).map
    if drawn and creature.space:
        for hazard in hazards_under(play.game, drawn, creature.space):
            if hazard.each_turn and play.creature(event.who).is_alive:
                suffer(play, event.who, hazard)
