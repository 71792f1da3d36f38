"""Settle what single numbers prove, for the whole board at once.

A set of cells is one integer with a hex digit for each cell, so a few shifts and additions
count every cell's neighbours together. Rows are one blank digit apart, so that sums never wrap.
"""

from collections.abc import Iterator
from typing import NamedTuple

from arena.game import BadInput, Cell, View

_CELLS = b"012345678HF"
_ALPHABET = _CELLS + b"\n"
_NUMBERS = bytes.maketrans(_ALPHABET, b"012345678000")
_OPEN = bytes.maketrans(_ALPHABET, b"111111111000")
_CLOSED = bytes.maketrans(_ALPHABET, b"000000000110")
_FLAGGED = bytes.maketrans(_ALPHABET, b"000000000010")

# What `Settled.cells` holds for a closed cell. Anything else is "0".
UNKNOWN, SAFE, MINE = "1", "2", "4"


class ImpossiblePosition(BadInput):
    """No layout fits the open numbers and the mine total."""


class Settled(NamedTuple):
    """A position after all that single numbers prove. A cell is an index into `cells`."""

    stride: int
    cells: str
    needs: dict[int, int]  # Each number that touches an unknown cell, and the mines it lacks.

    def cell(self, index: int) -> Cell:
        y, x = divmod(index - 1, self.stride)
        return x, y - 1

    def index_of(self, cell: Cell) -> int:
        return (cell[1] + 1) * self.stride + cell[0] + 1

    def impossible(self, number: int) -> ImpossiblePosition:
        x, y = self.cell(number)
        return ImpossiblePosition(
            f"no layout fits the numbers around cell {x},{y} (column {x + 1} of row {y + 1})"
        )


def settle(view: View, *, trust_flags: bool = False) -> Settled:
    text = _padded(view)
    stride = view.width + 1
    line = 4 * stride
    numbers = int(text.translate(_NUMBERS), 16)
    is_open = int(text.translate(_OPEN), 16)
    closed = unknown = int(text.translate(_CLOSED), 16)

    def count_around(cells: int) -> int:
        across = cells + (cells << 4) + (cells >> 4)
        return across + (across << line) + (across >> line)

    def touching(cells: int) -> int:
        across = cells | cells << 4 | cells >> 4
        return across | across << line | across >> line

    def showing(counts: int) -> int:
        differs = counts ^ numbers
        differs |= differs >> 2
        return is_open ^ (is_open & (differs | differs >> 1))

    mines = int(text.translate(_FLAGGED), 16) if trust_flags else 0
    unknown ^= mines
    while True:
        new_mines = touching(showing(count_around(mines | unknown))) & unknown
        mines |= new_mines
        unknown ^= new_mines
        found = count_around(mines)
        satisfied = showing(found)
        new_safe = touching(satisfied) & unknown
        if not new_safe:
            break
        unknown ^= new_safe

    digits = f"0{len(text)}x"
    safe = closed ^ unknown ^ mines
    found_digits = format(found, digits).encode()
    pending = is_open & touching(unknown)
    settled = Settled(
        stride,
        format(unknown | safe << 1 | mines << 2, digits),
        {i: text[i] - found_digits[i] for i in find_all(format(pending, digits), "1")},
    )
    if wrong := is_open ^ (pending | satisfied):
        raise settled.impossible(format(wrong, digits).index("1"))
    return settled


def find_all(text: str, character: str) -> Iterator[int]:
    place = text.find(character)
    while place >= 0:
        yield place
        place = text.find(character, place + 1)


def _padded(view: View) -> bytes:
    """Return the rows as one text, padded so that the cells on the edge have neighbours."""
    if isinstance(view.rows, str) or len(set(map(len, view.rows))) != 1 or not view.width:
        raise BadInput("a view's rows must be a list of strings of one length")
    if "".join(view.rows).encode().translate(None, _CELLS):
        raise BadInput("a view's rows may hold only 0 to 8, H and F")
    margin = "\n" * (view.width + 2)
    return (margin + "\n".join(view.rows) + margin).encode()
