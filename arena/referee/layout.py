"""Where the mines are, and how that follows from a secret. `protocol.md` is the specification."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import count

from arena.game import Cell, FirstClick, Level, neighbours

SECRET_BYTES = 32
_WORD = 2**32


@dataclass(frozen=True, slots=True)
class Layout:
    """A level's mines, and the start cell that they were laid around."""

    level: Level
    start: Cell
    mines: tuple[Cell, ...]  # In reading order.


def commitment(secret: bytes) -> str:
    return sha256(secret).hexdigest()


def start_cell(secret: bytes, level: Level) -> Cell:
    """Draw the secret's start cell, which is never on the edge."""
    words = _words(secret + b"start")
    return 1 + _below(level.width - 2, words), 1 + _below(level.height - 2, words)


def layouts(
    secret: bytes, level: Level, start: Cell, first_click: FirstClick = FirstClick.ZERO
) -> Iterator[Layout]:
    """Yield the secret's layouts without end, each keeping clear what `first_click` requires."""
    width = level.width
    allowed = list(range(width * level.height))
    around = neighbours(*start, width, level.height) if first_click is FirstClick.ZERO else ()
    for x, y in (start, *around):
        allowed.remove(y * width + x)

    words = _words(secret + b"mines")
    while True:
        cells = allowed.copy()
        for placed in range(level.mines):
            chosen = placed + _below(len(cells) - placed, words)
            cells[placed], cells[chosen] = cells[chosen], cells[placed]
        mines = sorted(cells[: level.mines])
        yield Layout(level, start, tuple([(cell % width, cell // width) for cell in mines]))


def _words(key: bytes) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", sha256(key + block.to_bytes(4)).digest())


def _below(bound: int, words: Iterator[int]) -> int:
    """Draw a number under `bound`, skipping the top words, which would favour low numbers."""
    limit = _WORD - _WORD % bound
    word = next(words)
    while word >= limit:
        word = next(words)
    return word % bound
