"""What the symbols of a position mean, and when that is in doubt."""

from math import gcd

from arena.analysis import ImpossiblePosition, analyze
from arena.formats.rows import Row
from arena.game import CLOSED, FLAGGED, BadInput, View, neighbours

ADVICE = "write 0-8 for an open cell, H for a closed one and F for a flag"

# Most writers mean a closed cell by these, but some mean a zero.
_DOUBTFUL = frozenset("-_·□■▢◻◼⬜⬛🟦🟩█▓▒░")
SYMBOLS = {
    **{digit: digit for digit in "012345678"},
    ".": "0",
    **dict.fromkeys([*"Hh?IimXx#❓", *_DOUBTFUL], CLOSED),
    **dict.fromkeys(["-1", "10", "12", "None", "null", "nan", "NaN"], CLOSED),
    **dict.fromkeys([*"FfOoM*!⚑⚐🚩💣", "11"], FLAGGED),
}


def view_of(grid: list[Row], mines: int, *, width_known: bool) -> View:
    """Raises `BadInput` if the grid can be read in two ways."""
    written = [[word.text for word in row.words] for row in grid]
    view = View(["".join(map(SYMBOLS.__getitem__, row)) for row in written], mines)
    used = {symbol for row in written for symbol in row}
    if not used & {"0", "."}:
        if not width_known:
            _refuse_blank_zeros(grid)
        _refuse_doubtful_zeros(written, used)
    if "." in used:
        try:
            analyze(view)
        except ImpossiblePosition as error:
            raise ImpossiblePosition(
                f"{error}; '.' was read as zero, so if it is a closed cell write H instead"
            ) from None
    return view


def _refuse_blank_zeros(grid: list[Row]) -> None:
    """A zero never touches a closed cell, so gaps that touch none may be zeros."""
    if grid[0].words[0].field != grid[0].words[-1].field:
        return
    columns = {word.column for row in grid for word in row.words}
    left = min(columns)
    pitch = gcd(*(column - left for column in columns)) or 1
    width = (max(columns) - left) // pitch + 1
    cells = {
        ((word.column - left) // pitch, y): word.text
        for y, row in enumerate(grid)
        for word in row.words
    }
    gaps = [y for y, row in enumerate(grid) if len(row.words) < width]
    closed = [cell for cell, symbol in cells.items() if _is_closed(symbol)]
    touched = (near for cell in closed for near in neighbours(*cell, width, len(grid)))
    if gaps and closed and all(near in cells for near in touched):
        raise BadInput(
            f"{grid[gaps[0]].place()}: its blanks may be zeros or only spacing; "
            "write 0 or . for a zero, or take the blanks out"
        )


def _refuse_doubtful_zeros(written: list[list[str]], used: set[str]) -> None:
    """Beside another symbol for a closed cell, one that touches no such cell may be a zero."""
    for doubtful in sorted(used & _DOUBTFUL):
        others = sorted(symbol for symbol in used - {doubtful} if SYMBOLS[symbol] == CLOSED)
        around = {
            written[near_y][near_x]
            for y, row in enumerate(written)
            for x, symbol in enumerate(row)
            if symbol == doubtful
            for near_x, near_y in neighbours(x, y, len(row), len(written))
        }
        if others and not any(map(_is_closed, around - {doubtful})):
            raise BadInput(
                f"beside '{others[0]}', '{doubtful}' may be a zero or a closed cell; {ADVICE}"
            )


def _is_closed(symbol: str) -> bool:
    return not SYMBOLS[symbol].isdigit()
