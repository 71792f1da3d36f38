"""Decide what each symbol of a position means, and refuse one whose meaning is in doubt."""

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


def view_of(grid: list[Row], mines: int) -> View:
    """Translate the grid's symbols. Raises `BadInput` if one of them can be read in two ways."""
    written = [[word.text for word in row.words] for row in grid]
    meanings = _meanings({symbol for row in written for symbol in row})
    view = View(["".join(map(meanings.__getitem__, row)) for row in written], mines)
    if "0" not in meanings.values():
        _refuse_doubtful_zeros(written, meanings)
    if meanings.get(".") == "0":
        try:
            analyze(view)
        except ImpossiblePosition as error:
            if CLOSED not in meanings.values():
                raise ImpossiblePosition(
                    "it has no closed cell, since '.' was read as zero in a grid with no 0; "
                    "if the dots are closed cells, write H for them"
                ) from None
            raise ImpossiblePosition(
                f"{error}; '.' was read as zero, so if it is a closed cell write H instead"
            ) from None
    return view


def _meanings(used: set[str]) -> dict[str, str]:
    """Give each symbol its usual meaning, unless that would leave none for the closed cells.

    In that case they are the dots, if zeros are written `0`, and otherwise the stars.
    """
    meanings = {symbol: SYMBOLS[symbol] for symbol in used}
    spare = "." if {".", "0"} <= used else "*"
    if spare in used and CLOSED not in meanings.values():
        meanings[spare] = CLOSED
    return meanings


def _refuse_doubtful_zeros(written: list[list[str]], meanings: dict[str, str]) -> None:
    """Refuse a second symbol for closed cells if it touches only numbers, as a zero would."""
    closed = {symbol for symbol, meaning in meanings.items() if meaning == CLOSED}
    for doubtful in sorted(closed & _DOUBTFUL):
        around = {
            written[near_y][near_x]
            for y, row in enumerate(written)
            for x, symbol in enumerate(row)
            if symbol == doubtful
            for near_x, near_y in neighbours(x, y, len(row), len(written))
        }
        others = sorted(closed - {doubtful})
        if others and all(meanings[symbol].isdigit() for symbol in around - {doubtful}):
            raise BadInput(
                f"beside '{others[0]}', '{doubtful}' may be a zero or a closed cell; {ADVICE}"
            )
