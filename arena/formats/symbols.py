"""Decide what each symbol and blank of a position means, and refuse one that is in doubt."""

import re
from collections.abc import Iterator, Sequence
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
_DELIMITERS = "\t,;|"
_OUTER_BARS = re.compile(r"^ *+\||\| *+$")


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


def refuse_blank_zeros(grid: list[Row], view: View, lines: Sequence[str]) -> None:
    """Check `grid`, which was read from `lines` as `view`, and in which no zero is written.

    Many games and spreadsheets leave a zero blank, but a blank is also spacing or a margin. A zero
    never touches a closed cell, so the doubt arises only where a stretch of blanks touches none.
    Each doubt is a line number, with the words that name its blanks in the message.
    """
    doubts = [*_gaps(grid, view), *_empty_edges(grid, view, lines)] if view.closed() else []
    if doubts:
        number, blanks = doubts[0]
        raise BadInput(
            f"line {number}: {blanks} may be zeros or only spacing; "
            "write 0 or . for a zero, or take the blanks out"
        )


def _gaps(grid: list[Row], view: View) -> Iterator[tuple[int, str]]:
    """Yield a doubt if the rows have gaps between their cells, and none touches a closed cell."""
    if grid[0].words[0].field != grid[0].words[-1].field:
        return
    columns = {word.column for row in grid for word in row.words}
    left = min(columns)
    pitch = gcd(*(column - left for column in columns)) or 1
    width = (max(columns) - left) // pitch + 1
    places = [[(word.column - left) // pitch for word in row.words] for row in grid]
    filled = {(x, y) for y, row in enumerate(places) for x in row}
    touched = (n for x, y in view.closed() for n in neighbours(places[y][x], y, width, len(grid)))
    if width > view.width and filled.issuperset(touched):
        yield grid[0].line.number, "its blanks"


def _empty_edges(grid: list[Row], view: View, lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield a doubt for each empty column or row of a table with only open cells beside it."""
    if grid[0].line.listed:
        return
    shown = {row.line.number: cells for row, cells in zip(grid, view.rows, strict=True)}
    for delimiter in _DELIMITERS:
        table = [_fields(row.line.text or "", delimiter) for row in grid]
        if [*filter(None, table[0])] != [word.text for word in grid[0].words]:
            continue
        for end, name in (0, "first"), (-1, "last"):
            if not any(row[end] for row in table) and all(row[end].isdigit() for row in view.rows):
                yield grid[0].line.number, f"the blanks in the {name} column"
        for number in sorted({row + step for row in shown for step in (-1, 1)}):
            line = lines[number - 1] if 0 < number <= len(lines) else ""
            beside = shown.get(number - 1, "") + shown.get(number + 1, "")
            if beside.isdigit() and delimiter in line and not any(_fields(line, delimiter)):
                yield number, "the blanks in this row"


def _fields(line: str, delimiter: str) -> list[str]:
    return [field.strip(' "') for field in _OUTER_BARS.sub("", line).split(delimiter)]
