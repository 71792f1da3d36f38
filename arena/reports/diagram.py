"""The part of a position around two moves, with its odds, small enough to read on a phone."""

from typing import NamedTuple

from msgspec import Struct

from arena.analysis import Analysis
from arena.game import Cell, percent

_COLUMNS, _ROWS = 9, 7
DIAGRAM_KEY = (
    "A figure with % is the chance of a mine, ok is proven safe and * is a proven mine. "
    "[ ] marks the move that was played, and ( ) the better one."
)


class Square(NamedTuple):
    """What one cell shows, and which of the two moves it is, if either."""

    text: str
    is_open: bool
    mark: str

    def __str__(self) -> str:
        return {"played": "[{}]", "better": "({})"}.get(self.mark, " {} ").format(self.text)


class Excerpt(NamedTuple):
    """A rectangle of a board: the x of each column, and the squares of each row by its y."""

    columns: range
    rows: dict[int, list[Square]]


class BoardDiagram(Struct):
    """A position, the move that was `played` in it, if any, and a `better` one."""

    analysis: Analysis
    played: Cell | None
    better: Cell

    @property
    def excerpts(self) -> list[Excerpt]:
        """One around both moves, or one around each if they are too far apart."""
        (x, y), (other_x, other_y) = self.played or self.better, self.better
        if abs(x - other_x) <= _COLUMNS - 3 and abs(y - other_y) <= _ROWS - 3:
            return [self._around((x + other_x) // 2, (y + other_y) // 2)]
        return [self._around(x, y), self._around(other_x, other_y)]

    def __str__(self) -> str:
        lines = []
        for columns, rows in self.excerpts:
            lines.append(" " * 3 + "".join(f"{x:>4} " for x in columns))
            lines += (f"{y:>3}" + "".join(f"{one!s:>5}" for one in row) for y, row in rows.items())
        return "\n".join(line.rstrip() for line in lines)

    def _around(self, x: int, y: int) -> Excerpt:
        view = self.analysis.view
        columns, rows = _span(x, _COLUMNS, view.width), _span(y, _ROWS, view.height)
        return Excerpt(columns, {y: [self._square((x, y)) for x in columns] for y in rows})

    def _square(self, cell: Cell) -> Square:
        mark = {self.better: "better", self.played: "played"}.get(cell, "")
        if (number := self.analysis.view.number(cell)) is not None:
            return Square(str(number or "."), is_open=True, mark=mark)
        risk = self.analysis.probability(cell)
        text = "?" if risk is None else {0.0: "ok", 1.0: "*"}.get(risk) or percent(risk, 0)
        return Square(text, is_open=False, mark=mark)


def _span(middle: int, size: int, limit: int) -> range:
    first = max(min(middle - size // 2, limit - size), 0)
    return range(first, min(first + size, limit))
