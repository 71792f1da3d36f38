"""Positions: the `.mine` format, and the headerless forms that other solvers use."""

import re
from collections.abc import Callable
from pathlib import Path

from arena.formats.text import numbered_lines
from arena.game import CLOSED, FLAGGED, MAX_SIDE, BadInput, View, harmless
from arena.storage import name_of, read_text

POSITION_MB = 2
_HEADER = re.compile(r"([0-9]{1,9})[x\xd7]([0-9]{1,9})[x\xd7/]([0-9]{1,9})", re.IGNORECASE)
_CELLS = {
    **{digit: digit for digit in "012345678"},
    ".": "0",
    **dict.fromkeys("Hh?IimXx#", CLOSED),
    **dict.fromkeys("FfOoM*", FLAGGED),
}


def read_position(
    path: Path, mines: int | None = None, *, warn: Callable[[str], None] | None = None
) -> View:
    """The position in a file, or on standard input for `-`. Raises `BadInput`, naming the file.

    `mines`, if given, is the total, whatever a header says. `warn` hears of what was left unread.
    """
    text = read_text(path, POSITION_MB)
    try:
        return parse_position(text, mines)
    except BadInput as error:
        raise BadInput(f"{name_of(path)}: {error}") from None


def parse_position(text: str, mines: int | None = None) -> View:
    """`mines`, if given, is the total, whatever a header says."""
    lines = numbered_lines(text)
    if not lines:
        raise BadInput("it is empty; a position is a line WxHxM and then its rows")
    header = _HEADER.fullmatch(_squeezed(lines[0][1]))
    # With x for closed, a headerless row such as 1x2x1 looks like a header too.
    if header and not (mines is not None and _is_headerless(lines)):
        width, height, total = map(int, header.groups())
        _check_size(lines[0][0], width, height)
        return View(_rows_under_header(lines, width, height), total if mines is None else mines)

    width = len(_squeezed(lines[0][1]))
    rows = [_row(number, line, width) for number, line in lines]
    _check_size(lines[-1][0], width, len(rows))
    if mines is None:
        raise BadInput(
            f"line {lines[0][0]}: the mine total is missing; "
            f"start with a line such as {width}x{len(rows)}x10, or give --mines"
        )
    return View(rows, mines)


def format_position(view: View) -> str:
    return "\n".join([f"{view.width}x{view.height}x{view.mines}", *view.rows, ""])


def _rows_under_header(lines: list[tuple[int, str]], width: int, height: int) -> list[str]:
    rows = [_row(number, line, width) for number, line in lines[1 : height + 1]]
    if len(rows) < height:
        raise BadInput(
            f"line {lines[-1][0]}: it ends after {len(rows)} rows, but the header says {height}"
        )
    for number, line in lines[height + 1 : height + 2]:  # Free text may follow, but not a row.
        if _is_row(line, width):
            raise BadInput(f"line {number}: one row too many; the header says {height}")
    return rows


def _is_headerless(lines: list[tuple[int, str]]) -> bool:
    first = _squeezed(lines[0][1])
    fits_header = first.lower().startswith(f"{len(first)}x{len(lines) - 1}x")
    return not fits_header and all(_is_row(line, len(first)) for _, line in lines)


def _is_row(line: str, width: int) -> bool:
    cells = _squeezed(line)
    return len(cells) == width and set(cells) <= _CELLS.keys()


def _row(number: int, line: str, width: int) -> str:
    for column, character in enumerate(line, 1):
        if character not in _CELLS and not character.isspace():
            raise BadInput(
                f"line {number}, column {column}: unknown character '{harmless(character)}'; "
                "write 0-8 for an open cell, H for a closed one and F for a flag"
            )
    cells = _squeezed(line)
    if len(cells) != width:
        raise BadInput(f"line {number}: the row has {len(cells)} cells, but should have {width}")
    return "".join(_CELLS[character] for character in cells)


def _check_size(number: int, width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise BadInput(f"line {number}: a side must be from 1 to {MAX_SIDE}, not {width}x{height}")


def _squeezed(line: str) -> str:
    return "".join(line.split())
