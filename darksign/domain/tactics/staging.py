"""A copy of the game for trials to start from. It is never stored, and nobody watches it."""

from typing import TypeVar

from darksign.domain.errors import Refused
from darksign.domain.mechanics import approaching
from darksign.domain.state.cold import Cold
from darksign.domain.state.creature import Creature
from darksign.domain.state.fallen import NOBODY
from darksign.domain.state.game import Game
from darksign.domain.structs import replace

T = TypeVar("T")


def set_apart(game: Game) -> Game:
    """It needs no file, so another thread or process can have it. Fog changes no roll."""
    areas = {
        name: replace(
            area,
            drawing=_read(area.drawing),
            cold_fixtures=_read(area.cold_fixtures),
            cold_loot=_read(area.cold_loot),
            fog=None,
        )
        for name, area in game.world.areas.items()
    }
    return replace(game, world=replace(game.world, areas=areas, fallen=NOBODY, cold_notes=None))


def _read(cold: Cold[T] | None) -> Cold[T] | None:
    return cold and Cold(cold.digest, cold.value, None)


def staged_fight(game: Game, area: str) -> Game:
    """With that area in focus, and all who fight there in plain sight."""
    fight = game.fights.get(area)
    if fight:
        fighters = [game.creatures[it.who] for it in fight.combatants]
    else:
        fighters = [it for it in game.present_in(area) if it.side != "neutral"]
        if not any(it.is_player for it in fighters):
            fighters += _party_arriving(game, area)
    standing = [it for it in fighters if it.state == "up" and (not fight or fight.includes(it.id))]
    if not any(it.side == "foe" for it in standing):
        if fight:
            hint = "`join` one to it, or `end-fight` to ask about every foe there."
            raise Refused(f"No foe is standing in the fight in {area}.", hint)
        raise Refused(
            f"There is no foe to fight in {area}.", "`spawn` one, or name an area: odds fight AREA"
        )
    if not any(it.is_player and it.side == "party" for it in standing):
        raise Refused(
            "No character is standing to fight.", "`add` one, or `join` one to the fight."
        )
    creatures = {it.id: it for it in _concerned(game, area)}
    creatures |= {it.id: replace(it, hidden=False, is_stranger=False) for it in fighters}
    game = set_apart(game)
    areas = game.world.areas | {area: replace(game.world.areas[area], is_prepared=False)}
    world = replace(game.world, areas=areas, last_reached=area, fight_in_focus=area, aside=None)
    return replace(game, creatures=creatures, fights={area: fight} if fight else {}, world=world)


def _concerned(game: Game, area: str) -> list[Creature]:
    """All others are left out, since a campaign may hold hundreds and many rules look at each."""
    near = {it.id for it in game.creatures.values() if it.area == area or it.side == "party"}
    effects = [effect for who in near for effect in game.creatures[who].effects]
    named = {who for it in effects for who in (it.source, it.turn, it.marked)}
    return [it for it in game.creatures.values() if it.is_player or it.id in near | named]


def _party_arriving(game: Game, area: str) -> list[Creature]:
    """By the entrance of a way there, if one has a square: the nearest way, or else the first."""
    here = game.here.name
    allies = [it for it in game.present_in(here) if it.side == "party" and not it.is_player]
    party = [*game.living_party, *(allies if here != area else ())]
    links = sorted(game.world.links, key=lambda it: here not in it.areas)
    ends = (end for link in links for end in (link.start, link.end) if end.area == area)
    entrance = next((end.square for end in ends if end.square), None)
    squares = approaching.squares_by(game, area, [(it, entrance) for it in party if entrance])
    return [replace(it, area=area, square=squares.get(it.id)) for it in party]
