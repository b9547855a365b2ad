"""Where a creature of some width can stand, and which steps it can take."""

from collections.abc import Collection, Iterator

from darksign.domain.grid.maps import WALL, Map
from darksign.domain.grid.squares import Cell

Spot = int
"""A cell as one number, counted row by row. A search covers 40,000 of them, so it must be cheap."""


class Ground:
    """Each layer has a byte for every spot: 1 if it applies to a creature whose top left is there.

    A border of wall goes round the map, so that no step has to check for the edge.
    """

    def __init__(
        self,
        drawn: Map,
        width: int,
        obstacles: Collection[Cell] = (),
        gates: Collection[Cell] = (),
        drops: Collection[str] = (),
    ) -> None:
        """A diagonal step cannot pass between two `gates`. `drops` are symbols on the map."""
        self._stride = stride = drawn.width + 2
        self._columns, self._rows = range(drawn.width), range(len(drawn.rows))
        self._drawing = WALL * (stride + 1) + (WALL * 2).join(drawn.rows) + WALL * (stride + 1)
        self._symbols = set(self._drawing)
        self._footprint = [down * stride + right for down in range(width) for right in range(width)]
        walls = self._marked({WALL})
        self._walled = self._overlapping(walls)
        self._gated = self._overlapping(self._placed(gates))
        self._supported = self._overlapping(self._marked(self._symbols.difference(drops)))
        self.blocked = self._overlapping(walls | self._placed(obstacles))
        self.hazardous = self._overlapping(self._marked(drawn.legend))
        self._corners = {
            across + down: (across, down) for across in (1, -1) for down in (stride, -stride)
        }
        self.steps = (1, -1, stride, -stride, *self._corners)
        """What each step adds to a spot."""

    def includes(self, cell: Cell) -> bool:
        return cell[0] in self._columns and cell[1] in self._rows

    def spot_of(self, cell: Cell) -> Spot:
        return (cell[1] + 1) * self._stride + cell[0] + 1

    def cell_at(self, spot: Spot) -> Cell:
        row, column = divmod(spot, self._stride)
        return column - 1, row - 1

    def is_diagonal(self, step: int) -> bool:
        return step in self._corners

    def allows(self, here: Spot, step: int, goal: Spot | None = None) -> bool:
        """Nobody walks off a cliff by accident: a drop is entered only as the goal."""
        there = here + step
        if self.blocked[there]:
            return False
        if not self._supported[there] and self._supported[here] and there != goal:
            return False
        if step not in self._corners:
            return True
        across, down = self._corners[step]
        if self._walled[here + across] or self._walled[here + down]:
            return False
        return not (self._gated[here + across] and self._gated[here + down])

    def neighbours(self, cell: Cell) -> Iterator[Cell]:
        """The squares one legal step away."""
        here = self.spot_of(cell)
        steps = self.steps if self.includes(cell) else ()
        return (self.cell_at(here + step) for step in steps if self.allows(here, step))

    # A layer is built as one long integer, so that a shift moves the whole map at once.

    def _marked(self, symbols: Collection[str]) -> int:
        flags = {ord(symbol): int(symbol in symbols) for symbol in self._symbols}
        return int.from_bytes(self._drawing.translate(flags).encode(), "little")

    def _placed(self, cells: Collection[Cell]) -> int:
        flags = bytearray(len(self._drawing))
        for cell in filter(self.includes, cells):
            flags[self.spot_of(cell)] = 1
        return int.from_bytes(flags, "little")

    def _overlapping(self, layer: int) -> bytes:
        overlaps = 0
        for offset in self._footprint:
            overlaps |= layer >> (8 * offset)
        return overlaps.to_bytes(len(self._drawing), "little")
