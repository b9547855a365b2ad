"""Closing in and backing off, on squares."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import islice, pairwise

from darksign.domain.commands.actions import Move
from darksign.domain.commands.doors import Open
from darksign.domain.engine.syntax import Command
from darksign.domain.grid.ground import Ground, Spot
from darksign.domain.grid.lines import is_in_sight
from darksign.domain.grid.maps import DOOR, FLOOR, WALL
from darksign.domain.grid.paths import rings_around, shortest_path
from darksign.domain.grid.squares import FEET_PER_SQUARE, Cell, Space, cell_of, square_at
from darksign.domain.mechanics import hazards, keys, movement, routes
from darksign.domain.state.creature import Creature
from darksign.domain.state.game import Game
from darksign.domain.tactics.situation import Situation
from darksign.domain.vocabulary import SIZES

HAZARD_STEPS = 6
"""It goes this many squares out of its way to avoid one that is hazardous."""
TOO_CLOSE = 30
"""Feet. A shooter backs away from an enemy who is within a usual move."""
BACKING_STEPS = 3
MELEE_REACH = 10


def into_reach(now: Situation, target: Creature, reach: int) -> Iterator[Command]:
    """A move that ends within reach of the target, if one does."""
    distance = now.actor.feet_to(target)
    if distance is None or not now.feet or distance - reach > now.feet:
        return
    path = _path(now, now.ground, target, reach)
    if path and len(path) * FEET_PER_SQUARE <= now.feet:
        yield _move(now.actor, now.ground, path)


def towards(now: Situation, target: Creature, reach: int) -> Iterator[Command]:
    """As far as it gets. It goes up to whatever bars the way, and opens it if it is a door."""
    game, actor = now.game, now.actor
    if not (actor.space and target.space and now.feet) or actor.area != target.area:
        return
    ground = now.ground
    path = _path(now, ground, target, reach)
    if path is None:
        whole = _path(now, _unbarred(game, actor), target, reach) or []
        path = list(_until_barred(ground, (actor.space.column, actor.space.row), whole))
        ahead = Space(*whole[0], actor.space.width) if whole else actor.space
        if door := routes.shut_door_in_the_way(game.area_of(actor), actor.space, ahead):
            yield Open(square=door, by=actor.id)
    if path := path[: now.feet // FEET_PER_SQUARE]:
        yield _move(actor, ground, path)


def _until_barred(ground: Ground, start: Cell, path: list[Cell]) -> Iterator[Cell]:
    for here, there in pairwise(map(ground.spot_of, (start, *path))):
        if not ground.allows(here, there - here):
            return
        yield ground.cell_at(there)


def backing_off(now: Situation) -> Iterator[Command]:
    """A shooter keeps its range, but not at the price of an opportunity attack."""
    actor, reach = now.actor, now.repertoire.favourite.reach
    if not (actor.square and now.repertoire.is_shooter) or now.is_engaged:
        return
    spaces = [enemy.space for enemy, _ in now.enemies if enemy.space]

    def room_at(cell: Cell) -> int:
        return min(Space(*cell, SIZES[actor.size]).feet_to(it) for it in spaces)

    start = cell_of(actor.square)
    if not spaces or room_at(start) > TOO_CLOSE or not now.feet:
        return
    ground, walls = now.ground, now.game.area_of(actor).ground
    steps = min(BACKING_STEPS, now.feet // FEET_PER_SQUARE)
    near = [cell for ring in islice(rings_around(ground, start), steps + 1) for cell in ring]
    for cell in sorted(near, key=room_at, reverse=True):
        space = Space(*cell, SIZES[actor.size])
        if cell == start:
            return
        if space.feet_to(spaces[0]) <= reach and is_in_sight(walls, space, spaces[0]):
            path = shortest_path(ground, start, cell, {})
            if path and not _is_hazardous(ground, path):
                yield _move(actor, ground, path)
                return


def sidesteps(now: Situation) -> list[str]:
    """The squares beside it, best first: safe ones, and then those at the range that it likes."""
    actor, ground = now.actor, now.ground
    target = now.enemies[0][0].space if now.enemies else None

    def rank(square: str) -> tuple[bool, int]:
        feet = actor.space_at(square).feet_to(target) if target else 0
        is_hazardous = _is_hazardous(ground, [cell_of(square)])
        return is_hazardous, -feet if now.repertoire.is_shooter else feet

    return sorted(movement.free_neighbours(now.game, actor), key=rank)


def _is_hazardous(ground: Ground, cells: list[Cell]) -> bool:
    return any(ground.hazardous[ground.spot_of(cell)] for cell in cells)


def _move(actor: Creature, ground: Ground, path: list[Cell]) -> Move:
    """`move` takes the shortest way, so one that goes round a hazard is spelled out."""
    assert actor.square
    stops = path[-1:]
    if 1 in ground.hazardous:
        direct = shortest_path(ground, cell_of(actor.square), path[-1], {}) or []
        if _is_hazardous(ground, direct):
            stops = path
    return Move(actor=actor.id, waypoints=tuple(map(square_at, stops)))


def _unbarred(game: Game, actor: Creature) -> Ground:
    """With nobody in the way, and every door open that it could open."""
    area = game.area_of(actor)
    drawn, locks = area.apparent_ground, area.fixtures.locks
    locked = [square for square, key in locks.items() if not keys.carried_by([actor], key)]
    if area.drawn and DOOR in area.drawn.barriers:
        drawn = area.drawn.redrawn(DOOR, FLOOR, but_for=[cell_of(it) for it in locked])
        drawn = drawn.redrawn(drawn.barriers, WALL, [cell_of(it) for it in area.fixtures.uncovered])
    if drawn.plan:
        drawn = drawn.with_open(tuple(it for it in drawn.plan.doors_by_square if it not in locked))
    return Ground(drawn, SIZES[actor.size], drops=hazards.drop_symbols(game, drawn))


def _path(now: Situation, ground: Ground, target: Creature, reach: int) -> list[Cell] | None:
    """By A*, to the nearest square from which the target is in reach and in sight."""
    start, goal = now.actor.space, target.space
    assert start
    assert goal
    walls = now.game.area_of(now.actor).ground
    if not ground.includes((start.column, start.row)):
        return None
    if reach <= MELEE_REACH and not _has_room(ground, goal.places_within(reach, start.width)):
        return None  # Else the search would cover the whole map.
    first = ground.spot_of((start.column, start.row))
    came_from: dict[Spot, Spot] = {first: first}
    frontier = [(0, 0, 0, first)]
    while frontier:
        _, _, cost, here = heappop(frontier)
        space = Space(*ground.cell_at(here), start.width)
        if 0 < space.feet_to(goal) <= reach and is_in_sight(walls, space, goal):
            return _traced(ground, came_from, here)
        for step in ground.steps:
            there = here + step
            if there not in came_from and ground.allows(here, step):
                came_from[there] = here
                away, aside = _squares_to(goal, ground.cell_at(there), start.width)
                so_far = cost + 1 + HAZARD_STEPS * ground.hazardous[there]
                heappush(frontier, (so_far + away, away + aside, so_far, there))
    return None


# Trials of one fight measure the same few distances over and over.
@lru_cache(maxsize=16_384)
def _squares_to(goal: Space, cell: Cell, width: int) -> tuple[int, int]:
    """Along the longer axis, and along the shorter."""
    across, down = map(abs, Space(*cell, width).offset_to(goal))
    return max(across, down), min(across, down)


def _has_room(ground: Ground, places: Iterator[Space]) -> bool:
    cells = filter(ground.includes, ((it.column, it.row) for it in places))
    return not all(ground.blocked[ground.spot_of(cell)] for cell in cells)


def _traced(ground: Ground, came_from: dict[Spot, Spot], last: Spot) -> list[Cell]:
    path = []
    while came_from[last] != last:
        path.append(ground.cell_at(last))
        last = came_from[last]
    return path[::-1]
