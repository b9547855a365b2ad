"""The shortest legal way between two squares."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from darksign.domain.grid.maps import WALL, Map
from darksign.domain.grid.squares import Cell

STRAIGHT = ((1, 0), (-1, 0), (0, 1), (0, -1))
DIAGONAL = ((1, 1), (-1, 1), (1, -1), (-1, -1))


class Risk(NamedTuple):
    """What a path costs besides its length, worst first."""

    provoked: int = 0
    hazards: int = 0
    diagonals: int = 0
    """Counted only so that, all else being equal, a path looks straight."""


RiskOfStep = Callable[[Cell, Cell], tuple[int, int]]
"""How many enemies one step provokes, and how many hazards it enters."""


class Ground:
    """Where a creature of some width can stand, named by its top left square."""

    def __init__(
        self, drawn: Map, width: int, obstacles: Collection[Cell], gates: Collection[Cell] = ()
    ) -> None:
        """A diagonal step cannot cut the corner of a wall, or pass between two `gates`."""
        self._columns = range(drawn.width - width + 1)
        self._rows = range(len(drawn.rows) - width + 1)
        self._walled = _shadow(list(drawn.cells_with(WALL)), width)
        self._blocked = self._walled | _shadow(obstacles, width)
        self._gated = _shadow(gates, width)

    def is_free(self, cell: Cell) -> bool:
        return cell not in self._blocked and cell[0] in self._columns and cell[1] in self._rows

    def neighbours(self, cell: Cell, done: Collection[Cell] = ()) -> Iterator[Cell]:
        """The squares one legal step away, apart from those `done`."""
        column, row = cell
        for across, down in STRAIGHT + DIAGONAL:
            there = (column + across, row + down)
            if there in done or not self.is_free(there):
                continue
            if not (across and down) or self._has_gap((there[0], row), (column, there[1])):
                yield there

    def _has_gap(self, side: Cell, other_side: Cell) -> bool:
        if side in self._walled or other_side in self._walled:
            return False
        return side not in self._gated or other_side not in self._gated


def shortest_path(ground: Ground, start: Cell, goal: Cell, risk: RiskOfStep) -> list[Cell] | None:
    """The squares entered, in order. Of equally short paths it is the least risky."""
    steps_to = _spread(ground, start, goal)
    if goal not in steps_to:
        return None
    # Walking back from the goal visits only squares that lie on some shortest path.
    best = {goal: (Risk(), goal)}
    layer = [goal]
    for distance in reversed(range(steps_to[goal])):
        nearer: dict[Cell, tuple[Risk, Cell]] = {}
        for there in layer:
            for here in _steps_into(ground, there, start):
                if steps_to.get(here) == distance:
                    option = (_add(best[there][0], risk(here, there), here, there), there)
                    nearer[here] = min(option, nearer.get(here, option))
        best |= nearer
        layer = list(nearer)
    path = [start]
    while path[-1] != goal:
        path.append(best[path[-1]][1])
    return path[1:]


def _spread(ground: Ground, start: Cell, goal: Cell) -> dict[Cell, int]:
    steps_to = {start: 0}
    layer = [start]
    while layer and goal not in steps_to and ground.is_free(goal):
        further = []
        for here in layer:
            for there in ground.neighbours(here, steps_to):
                steps_to[there] = steps_to[here] + 1
                further.append(there)
        layer = further
    return steps_to


def _steps_into(ground: Ground, there: Cell, start: Cell) -> Iterator[Cell]:
    yield from ground.neighbours(there)
    # One may step out of a square that one could not step into.
    if not ground.is_free(start) and there in ground.neighbours(start):
        yield start


def _add(so_far: Risk, step: tuple[int, int], here: Cell, there: Cell) -> Risk:
    is_diagonal = here[0] != there[0] and here[1] != there[1]
    return Risk(so_far.provoked + step[0], so_far.hazards + step[1], so_far.diagonals + is_diagonal)


def _shadow(cells: Collection[Cell], width: int) -> set[Cell]:
    """The top left squares from which a creature this wide would overlap one of the cells."""
    span = range(width)
    return {(column - left, row - up) for column, row in cells for left in span for up in span}
