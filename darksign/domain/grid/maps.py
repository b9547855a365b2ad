"""A map drawn in text: one character to a square."""

import unicodedata
from collections.abc import Iterator, Mapping

from msgspec import Struct

from darksign.domain import limits
from darksign.domain.errors import NotUnderstood
from darksign.domain.grid.squares import Cell

WALL = "#"
FLOOR = "."
BONFIRE = "b"
COMMENT = ";"


class Map(Struct, frozen=True, omit_defaults=True):
    rows: tuple[str, ...]
    legend: dict[str, str] = {}
    """The name of the hazard that each symbol stands for."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def symbol_at(self, cell: Cell) -> str:
        """Everything off the edge is wall."""
        column, row = cell
        is_inside = 0 <= row < len(self.rows) and 0 <= column < self.width
        return self.rows[row][column] if is_inside else WALL

    def is_wall(self, cell: Cell) -> bool:
        return self.symbol_at(cell) == WALL

    def symbols_under(self, cell: Cell, width: int) -> str:
        column, row = cell
        return "".join([it[column : column + width] for it in self.rows[row : row + width]])

    def cells_with(self, symbol: str) -> Iterator[Cell]:
        for row, symbols in enumerate(self.rows):
            if symbol in symbols:
                yield from ((column, row) for column, it in enumerate(symbols) if it == symbol)


OPEN_GROUND = Map((FLOOR * limits.MAP_SIDE.most,) * limits.MAP_SIDE.most)


def read_map(text: str, hazards: Mapping[str, str]) -> Map:
    """Read a drawing. `hazards` gives the hazard's name for each symbol that the packs define."""
    rows: list[str] = []
    for number, line in enumerate(text.splitlines(), start=1):
        row = _tidy(line)
        if not row or row.startswith(COMMENT):
            continue
        rows.append(row)
        try:
            limits.MAP_SIDE.check(max(len(row), len(rows)))
            _check_row(row, len(rows[0]), hazards)
        except NotUnderstood as error:
            raise error.at(f"line {number}") from None
    if not rows:
        raise NotUnderstood("The map is empty.", f"Draw walls as {WALL} and floor as {FLOOR}")
    drawn = set("".join(rows))
    return Map(tuple(rows), {symbol: name for symbol, name in hazards.items() if symbol in drawn})


def _tidy(line: str) -> str:
    # Word processors turn three dots into one character.
    spelled_out = unicodedata.normalize("NFC", line).replace("\u2026", FLOOR * 3)
    return "".join(spelled_out.lower().split())


def _check_row(row: str, width: int, hazards: Mapping[str, str]) -> None:
    strange = set(row) - {WALL, FLOOR, BONFIRE, *hazards}
    if strange:
        legend = "".join(f", {symbol} {name}" for symbol, name in hazards.items())
        raise NotUnderstood(
            f'"{min(strange, key=row.index)}" is not a map symbol.',
            f"Use {WALL} wall, {FLOOR} floor, B bonfire{legend}; or load a pack with that "
            f"[[hazard]]. A comment line starts with {COMMENT}",
        )
    if len(row) != width:
        raise NotUnderstood(
            f"This row has {len(row)} squares, but the first has {width}.",
            f"Make all rows as long as each other. Spaces do not count: draw floor as {FLOOR}",
        )
