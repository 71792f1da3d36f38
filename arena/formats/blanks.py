"""Refuse a position whose blanks may stand for zeros.

Many games and spreadsheets leave a zero blank, but a blank is also spacing or a margin. A zero
never touches a closed cell, so the doubt arises only where a stretch of blanks touches none.
Each doubt is a line number, with the words that name its blanks in the message.
"""

import re
from collections.abc import Iterator, Sequence
from math import gcd

from arena.formats.rows import Row
from arena.game import BadInput, View, neighbours

_DELIMITERS = "\t,;|"
_OUTER_BARS = re.compile(r"^ *+\||\| *+$")


def refuse_blank_zeros(grid: list[Row], view: View, lines: Sequence[str]) -> None:
    """Check `grid`, which was read from `lines` as `view`, and in which no zero is written."""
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
