"""A layout being played: opening, flooding and marking."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple

from arena.game import CLOSED, Cell, Mark, Revealed, Size, Status
from arena.referee.layout import Layout

_CLOSED = ord(CLOSED)
_ZERO = ord("0")
_MINE = 16  # Added to a mine's own count, which lifts it above any number.
_SOLVED = b"012345678".ljust(256, b"*")


class Opening(NamedTuple):
    """What one request to open cells did."""

    played: list[Cell]  # The cells of the request that changed the board.
    revealed: list[Revealed]


class Board:
    """One player's board. The caller must check that cells are on it, and that it is in play.

    Cells are bytes in a text with a margin of newlines, so a flood needs no bounds checks.
    """

    def __init__(self, level: Size, layout: Layout | None = None) -> None:
        self.level = level
        self.status = Status.PLAYING
        self.opened = 0
        self.hit: Cell | None = None
        self.marks: dict[Cell, Mark] = {}
        self._stride = level.width + 1
        margin = b"\n" * (self._stride + 1)
        rows = [CLOSED.encode() * level.width] * level.height
        self._shown = bytearray(margin + b"\n".join(rows) + margin)
        self._counts = b""
        if layout:
            self.lay(layout.mines)

    def lay(self, cells: Iterable[Cell]) -> None:
        """Place the mines. A solo board has none until its first open."""
        mined = bytearray(len(self._shown))
        for x, y in cells:
            mined[(y + 1) * self._stride + x + 1] = 1
        # With a byte for each cell, shifted copies of one integer add up all the counts at once.
        mines, line = int.from_bytes(mined), 8 * self._stride
        across = mines + (mines << 8) + (mines >> 8)
        counts = across + (across << line) + (across >> line) + mines * _MINE
        self._counts = counts.to_bytes(len(mined))

    def show(self, rows: Sequence[str]) -> None:
        """Begin from these rows, whose numbers must fit the mines. Nothing floods."""
        text, margin = "\n".join(rows).encode(), self._stride + 1
        self._shown[margin:-margin] = text
        self.opened = self.level.width * self.level.height - text.count(_CLOSED)
        if self.opened == self.level.safe_cells:
            self.status = Status.CLEARED

    def copy(self) -> "Board":
        twin = copy(self)
        twin.marks, twin._shown = self.marks.copy(), self._shown.copy()
        return twin

    def rows(self) -> list[str]:
        """Return the rows, with the open numbers and `H` for every closed cell."""
        return self._shown.decode().split()

    def solution(self) -> list[str]:
        """Return the rows with every number shown, and `*` for each mine."""
        text, width = self._counts.translate(_SOLVED).decode(), self.level.width
        starts = [(y + 1) * self._stride + 1 for y in range(self.level.height)]
        return [text[start : start + width] for start in starts]

    def is_closed(self, cell: Cell) -> bool:
        return self._shown[(cell[1] + 1) * self._stride + cell[0] + 1] == _CLOSED

    def mark(self, cell: Cell, mark: Mark) -> None:
        if mark is Mark.NONE:
            self.marks.pop(cell, None)
        elif self.is_closed(cell):
            self.marks[cell] = mark

    def open(self, cells: Iterable[Cell]) -> Opening:
        """Open `cells` in order, skipping open ones, until a mine is hit or the board is clear."""
        played: list[Cell] = []
        revealed: list[Revealed] = []
        shown, counts, stride = self._shown, self._counts, self._stride
        left = self.level.safe_cells - self.opened
        for cell in cells:
            x, y = cell
            index = (y + 1) * stride + x + 1
            if shown[index] != _CLOSED:
                continue
            played.append(cell)
            number = counts[index]
            if number > _MINE:
                self.status, self.hit = Status.EXPLODED, cell
                break
            shown[index] = _ZERO + number
            revealed.append((x, y, number))
            if not number:
                self._flood(index, revealed)
            if len(revealed) == left:
                self.status = Status.CLEARED
                break
        self.opened += len(revealed)
        if self.marks:
            for x, y, _ in revealed:
                self.marks.pop((x, y), None)
        return Opening(played, revealed)

    def _flood(self, zero: int, revealed: list[Revealed]) -> None:
        shown, counts, down = self._shown, self._counts, self._stride
        steps = (-down - 1, -down, -down + 1, -1, 1, down - 1, down, down + 1)
        zeros = [zero]
        for centre in zeros:
            for step in steps:
                if shown[centre + step] == _CLOSED:
                    index = centre + step
                    number = counts[index]
                    shown[index] = _ZERO + number
                    revealed.append(((index - 1) % down, (index - 1) // down - 1, number))
                    if not number:
                        zeros.append(index)
