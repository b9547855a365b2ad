"""Walking and being pushed, square by square."""

from collections.abc import Sequence
from typing import Literal

from darksign.domain.engine.play import Play
from darksign.domain.errors import Refused
from darksign.domain.events.deeds import Moved
from darksign.domain.grid.maps import Map
from darksign.domain.grid.paths import Ground, shortest_path
from darksign.domain.grid.squares import FEET_PER_SQUARE, Cell, Space, cell_of, square_at
from darksign.domain.mechanics import conditions, hazards
from darksign.domain.mechanics.reach import (
    OpportunityAttack,
    Provoking,
    Threat,
    named_attackers,
    provoke,
    threats_to,
)
from darksign.domain.state.creature import Creature, CreatureId
from darksign.domain.state.game import Game
from darksign.domain.vocabulary import SIZES

Manner = Literal["moves", "steps", "rolls", "disengages", "is pushed"]


def occupant(game: Game, creature: Creature, square: str) -> Creature | None:
    """Whoever would be in the way if the creature stood there. The dead never are."""
    space = creature.space_at(square)
    others = (other for other in game.present_in(creature.area) if other.id != creature.id)
    return next((it for it in others if it.space and it.space.feet_to(space) == 0), None)


def is_on_the_floor(drawn: Map, creature: Creature, square: str) -> bool:
    return not any(map(drawn.is_wall, creature.space_at(square).cells()))


def can_stand(game: Game, creature: Creature, square: str) -> bool:
    is_floor = is_on_the_floor(game.area_of(creature).ground, creature, square)
    return is_floor and occupant(game, creature, square) is None


def require_room(play: Play, creature: Creature, square: str) -> None:
    if not is_on_the_floor(play.game.area_of(creature).ground, creature, square):
        raise Refused(
            f"{creature.name} cannot stand at {square}: a wall or the map's edge is in the way.",
            "`map` shows the area.",
        )
    if other := occupant(play.game, creature, square):
        play.require(False, f"{other.name} is in the way at {square}.")


def require_freedom(play: Play, creature: Creature) -> None:
    if held := conditions.suffered(creature, conditions.IMMOBILISING):
        play.require(False, f"{creature.name} is {held[0]} and cannot move.")


def ground_for(
    game: Game, mover: Creature, passes_allies: bool = False, avoid: Sequence[Cell] = ()
) -> Ground:
    obstacles, enemies = list(avoid), []
    for other in game.present_in(mover.area):
        if other.id == mover.id or other.space is None:
            continue
        if other.side != mover.side:
            enemies += other.space.cells()
        elif not passes_allies:
            obstacles += other.space.cells()
    return Ground(game.area_of(mover).ground, SIZES[mover.size], obstacles + enemies, enemies)


def plan_route(
    play: Play, mover: Creature, waypoints: Sequence[str], passes_allies: bool = False
) -> list[Cell]:
    """The squares entered, in order. One who has no square yet is simply put on the last."""
    if not waypoints:
        return []
    require_room(play, mover, waypoints[-1])
    if mover.square is None:
        return [cell_of(waypoints[-1])]
    route = [cell_of(mover.square)]
    for goal in waypoints:
        leg = _find_leg(play, mover, route[-1], cell_of(goal), passes_allies)
        play.require(leg is not None, f"{mover.name} has no way through to {goal}.")
        route += [cell_of(goal)] if leg is None else leg
    if len(route) == 1:
        raise Refused(f"{mover.name} is already at {mover.square}.", "Name another square.")
    return route[1:]


def _find_leg(
    play: Play, mover: Creature, start: Cell, goal: Cell, passes_allies: bool
) -> list[Cell] | None:
    game, width = play.game, SIZES[mover.size]
    drawn = game.area_of(mover).ground
    threats = threats_to(play, mover)

    def risk(here: Cell, there: Cell) -> tuple[int, int]:
        leaving, entering = Space(*here, width), Space(*there, width)
        provoked = sum(threat.is_provoked_by(leaving, entering) for threat in threats)
        return provoked, len(hazards.hazards_under(game, drawn, entering))

    # Nobody walks off a cliff by accident: a drop is entered only when it is named.
    aimed_at = Space(*goal, width).cells()
    symbols = [it for it, name in drawn.legend.items() if game.catalog.hazard(name).fall]
    drops = [cell for it in symbols for cell in drawn.cells_with(it) if cell not in aimed_at]
    return shortest_path(ground_for(game, mover, passes_allies, drops), start, goal, risk)


def feet_of(mover: Creature, route: Sequence[Cell]) -> int:
    """What the route costs. Crawling costs double."""
    return len(route) * FEET_PER_SQUARE * (2 if mover.prone else 1) if mover.square else 0


def walk(
    play: Play,
    who: CreatureId,
    route: Sequence[Cell],
    manner: Manner = "moves",
    attack: OpportunityAttack | None = None,
) -> None:
    """Follow a route until it ends or something stops it. With no attack, nothing provokes."""
    mover = play.creature(who)
    if not route or mover.space is None:
        play.emit(Moved(who, square_at(route[-1]) if route else None, manner=manner))
        return
    drawn = play.game.area_of(mover).ground
    threats: list[Threat] = threats_to(play, mover) if attack else []
    here, stretch, met = mover.space, list[Cell](), set[str]()
    for cell in route:
        there = Space(*cell, here.width)
        provoked = [threat.who for threat in threats if threat.is_provoked_by(here, there)]
        if provoked and attack:
            _cover(play, who, stretch, manner)
            provoke(play, who, provoked, attack)
        if _is_stopped(mover, play.creature(who)):
            return
        here = there
        stretch.append(cell)
        for hazard in hazards.hazards_under(play.game, drawn, there):
            if hazard.name not in met and play.creature(who).is_alive:
                met.add(hazard.name)
                _cover(play, who, stretch, manner)
                hazards.suffer(play, who, hazard)
    _cover(play, who, stretch, manner)


def run_the_gauntlet(
    play: Play, command: Provoking, route: Sequence[Cell], manner: Manner, attack: OpportunityAttack
) -> None:
    """Walk, provoking those whom the DM names and those whose reach the route leaves."""
    mover = play.creature(command.actor)
    if not command.no_reactions:
        provoke(play, mover.id, named_attackers(play, mover.id, command.provokes), attack)
    if not _is_stopped(mover, play.creature(mover.id)):
        walk(play, mover.id, route, manner, None if command.no_reactions else attack)


def _is_stopped(at_first: Creature, now: Creature) -> bool:
    held = conditions.IMMOBILISING
    is_newly_held = conditions.suffered(now, held) != conditions.suffered(at_first, held)
    return now.state != at_first.state or now.prone != at_first.prone or is_newly_held


def _cover(play: Play, who: CreatureId, stretch: list[Cell], manner: Manner) -> None:
    if stretch:
        play.emit(Moved(who, square_at(stretch[-1]), len(stretch) * FEET_PER_SQUARE, manner))
        stretch.clear()


def push(play: Play, pusher: Creature, who: CreatureId, feet: int) -> None:
    """Straight away from the pusher, as far as walls and creatures allow."""
    target = play.creature(who)
    if not (pusher.space and target.space):
        play.emit(Moved(who, feet=feet, manner="is pushed"))
        return
    across, down = pusher.space.direction_to(target.space)
    ground = ground_for(play.game, target)
    route = [(target.space.column, target.space.row)]
    for _ in range(feet // FEET_PER_SQUARE):
        further = (route[-1][0] + across, route[-1][1] + down)
        if further in ground.neighbours(route[-1]):
            route.append(further)
    if route[1:]:
        walk(play, who, route[1:], "is pushed")


def free_neighbours(game: Game, creature: Creature) -> list[str]:
    """The squares that it could step to without falling."""
    if creature.square is None:
        return []
    drawn = game.area_of(creature).ground
    squares = map(square_at, ground_for(game, creature).neighbours(cell_of(creature.square)))
    return [
        square
        for square in squares
        if not any(it.fall for it in hazards.hazards_under(game, drawn, creature.space_at(square)))
    ]
