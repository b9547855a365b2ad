"""Time passing outside a fight."""

from darksign.domain.engine.system import Play
from darksign.domain.events.fight import RoundBegan, TurnBegan, TurnEnded
from darksign.domain.events.world import TimePassed
from darksign.domain.mechanics import split_party
from darksign.domain.state.creature import Creature
from darksign.domain.state.game import Game
from darksign.domain.structs import replace
from darksign.domain.vocabulary import ROUND

MOST_ROUNDS_PLAYED_OUT = 100


def pass_time(play: Play, seconds: int, area: str) -> None:
    """Round by round while that matters, then all the rest at once."""
    for _ in range(min(seconds // ROUND, MOST_ROUNDS_PLAYED_OUT)):
        running = _without_the_paused(play.game, area)
        if not (_has_saves_to_repeat(running) or play.system.procedures.counts_rounds(running)):
            break
        pass_round(play, area)
        seconds -= ROUND
    if seconds:
        play.emit(TimePassed(seconds, split_party.paused_for(play.game, area)))


def pass_round(play: Play, area: str) -> None:
    """Outside a fight, everyone's turn goes by at once."""
    play.emit(RoundBegan(area=split_party.if_split(play.game, area)))
    for who in [creature.id for creature in _on_stage(_without_the_paused(play.game, area))]:
        if play.creature(who).is_alive:
            play.emit(TurnBegan(who, in_fight=False))
            play.emit(TurnEnded(who))
    play.emit(TimePassed(ROUND, split_party.paused_for(play.game, area)))


def _without_the_paused(game: Game, area: str) -> Game:
    paused = split_party.paused_for(game, area)
    running = {who: it for who, it in game.creatures.items() if who not in paused}
    return replace(game, creatures=running)


def _on_stage(game: Game) -> list[Creature]:
    areas = {game.focus.name, *(member.area for member in game.party)}
    return [it for it in game.creatures.values() if it.area in areas and it.is_present]


def _has_saves_to_repeat(game: Game) -> bool:
    on_stage = _on_stage(game)
    has_conditions = any(held.save for it in on_stage for held in it.conditions)
    return has_conditions or any(held.save for it in on_stage for held in it.effects)
