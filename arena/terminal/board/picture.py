"""What each cell of a board looks like."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from arena.game import CLOSED, Cell, Mark, percent
from arena.terminal.drawing import style
from arena.terminal.drawing.style import Colour, Style

Odds = Sequence[Sequence[float | None]]


class Tile(NamedTuple):
    """How one cell is drawn."""

    label: str  # One symbol, or the two digits of a percentage.
    style: Style
    highlighted: bool = False


_DIGIT_COLOURS = (
    *(style.BLUE, style.GREEN, style.RED, style.VIOLET),
    *(style.ORANGE, style.CYAN, style.PINK, style.PALE),
)
_OPEN = {"0": Tile(" ", Style(paper=style.FLOOR))} | {
    str(number): Tile(str(number), Style(colour, style.FLOOR, "bold"))
    for number, colour in enumerate(_DIGIT_COLOURS, 1)
}
_MINE = Tile("✱", Style(style.WHITE, style.BLOOD))
_HIT = Tile("✹", Style(style.WHITE, style.BLOOD, "bold"))
_HIT_LIT = Tile("✹", Style(style.GOLD, style.BLOOD, "standout"))
_START = Tile("★", Style(style.NIGHT, style.GOLD, "bold"))
_MARKS = {Mark.FLAG: ("⚑", style.ORANGE), Mark.QUESTION: ("?", style.WHITE)}
_FILLS = "▂▃▄▅▆▇"
_HEAT = (0.1, style.MINT), (0.3, style.WHITE), (0.6, style.SAND), (1, style.SALMON)


@dataclass
class Picture:
    """A view, and whatever is laid over it."""

    rows: Sequence[str]
    marks: Mapping[Cell, Mark] = field(default_factory=dict)
    start: Cell | None = None
    proven_safe: Collection[Cell] = ()
    proven_mines: Collection[Cell] = ()
    safest: Cell | None = None  # When none is safe.
    odds: Odds | None = None
    mines: Collection[Cell] = ()  # Once the game is over.
    cleared: bool = False
    hit: Cell | None = None
    hit_lit: bool = True
    filling: tuple[Cell, float] | None = None  # A held cell, and how near it is to a mark.
    highlighted: Collection[Cell] = ()  # What an explanation is speaking of.

    def tile(self, cell: Cell) -> Tile:
        mark = self.marks.get(cell)
        if cell not in self.highlighted:
            return self._tile(cell, mark)
        if cell in self.proven_safe or cell in self.proven_mines:
            return self._tile(cell, None)._replace(highlighted=True)  # A flag would hide the proof.
        label = self._tile(cell, mark).label
        return Tile(label, Style(style.WHITE, style.PLUM, "bold"), highlighted=True)

    def _tile(self, cell: Cell, mark: Mark | None) -> Tile:
        x, y = cell
        shown = self.rows[y][x]
        if shown != CLOSED:
            return _OPEN[shown]
        paper = style.TILES[(x + y) % 2]
        if self.filling and cell == self.filling[0]:
            return Tile(_FILLS[int(self.filling[1] * len(_FILLS))], Style(style.ORANGE, paper))
        if cell == self.hit:
            return _HIT_LIT if self.hit_lit else _HIT
        if self.cleared:
            return Tile("⚑", Style(style.GREEN, paper, "bold"))
        if cell in self.mines:
            return _MINE._replace(label="⚑") if mark is Mark.FLAG else _MINE
        if self.mines and mark is Mark.FLAG:
            return Tile("✗", Style(style.GOLD, paper, "strikethrough"))
        if cell == self.start and not mark:
            return _START
        return self._advised(cell, paper, mark)

    def _advised(self, cell: Cell, paper: Colour, mark: Mark | None) -> Tile:
        label, ink, effect = "·", style.ASH, ""
        if cell in self.proven_safe:
            label, ink, paper, effect = "✓", style.WHITE, style.FOREST, "bold"
        elif cell in self.proven_mines:
            label, ink, paper, effect = "!", style.WHITE, style.BLOOD, "bold"
        elif self.odds and (risk := self.odds[cell[1]][cell[0]]) is not None:
            label = _two_digits(risk)
            if self._touches_number(cell):  # The rest share one risk, and would drown these.
                ink = next(colour for limit, colour in _HEAT if risk <= limit)
        if cell == self.safest:
            ink, paper, effect = style.WHITE, style.NAVY, "underline"
        if mark:
            (label, ink), effect = _MARKS[mark], "bold"
        return Tile(label, Style(ink, paper, effect))

    def _touches_number(self, cell: Cell) -> bool:
        x, y = cell
        across = slice(x and x - 1, x + 2)
        around = [row[across] for row in self.rows[y and y - 1 : y + 2]]
        return bool("".join(around).strip(CLOSED))


@lru_cache(maxsize=1024)
def _two_digits(risk: float) -> str:
    return percent(risk, 0).removesuffix("%").zfill(2)
