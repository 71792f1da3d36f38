"""Find a position in a text, such as a `.mine` file, a forum post or another solver's list."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby, islice, pairwise
from pathlib import Path

from msgspec import DecodeError, Struct, json

from arena.formats.grid import (
    Header,
    cells_of,
    check_size,
    checked_rows,
    header_of,
    ruler_length,
    without_ruler,
)
from arena.formats.rows import Row, RowKind, size, split_rows
from arena.formats.symbols import ADVICE, SYMBOLS, refuse_blank_zeros, view_of
from arena.game import CLOSED, BadInput, View, counted
from arena.storage import name_of, read_text

POSITION_MB = 2
_MOST_LINES = 10_000
_DASHES = frozenset("-_")
_THREE_NUMBERS = re.compile(r"([1-9][0-9]{0,8}) ([1-9][0-9]{0,8}) ([0-9]{1,9})")

Warn = Callable[[str], None]


class _Turn(Struct):
    """The fields that make a position, in the JSON turn that a bot is sent."""

    rows: list[str]
    mines: int


def read_position(path: Path, mines: int | None = None, *, warn: Warn | None = None) -> View:
    """Read the position in a file, or on standard input if `path` is `-`.

    `mines` overrides the total in a header. `warn` is called if the file may hold a second
    position. Raises `BadInput`, naming the file.
    """
    text, name = read_text(path, POSITION_MB), name_of(path)
    try:
        return parse_position(
            text, mines, (lambda words: warn(f"{name}: {words}")) if warn else None
        )
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None


def read_positions(paths: list[Path], *, warn: Warn) -> dict[Path, View]:
    """Read the position in each file. A folder stands for the `.mine` files in it."""
    positions: dict[Path, View] = {}
    for path in paths:
        files = sorted(path.rglob("*.mine")) if os.path.isdir(path) else [path]
        if not files:
            raise BadInput(f"{path} holds no .mine file")
        positions |= {file: read_position(file, warn=warn) for file in files}
    return positions


def parse_position(text: str, mines: int | None = None, warn: Warn | None = None) -> View:
    with suppress(DecodeError, RecursionError):
        turn = json.decode(text, type=_Turn)
        text, mines = "\n".join(turn.rows), turn.mines if mines is None else mines
    filled = (row for row in split_rows(text, SYMBOLS) if row.kind is not RowKind.BLANK)
    rows = list(islice(filled, _MOST_LINES + 1))
    if not rows:
        raise BadInput("it is empty; a position is a line WxHxM and then its rows")
    if found := _find_header(rows, mines):
        index, header = found
        grid, rest = _under_header(rows[index], header, rows[index + 1 :])
        if warn and (second := _second_position(rest)):
            warn(f"{second.place()}: another position starts here, and only the first is read")
        mines = header.mines if mines is None else mines
    elif len(rows) > _MOST_LINES:
        raise BadInput(f"it has over {_MOST_LINES:,} lines, which is too many for a position")
    else:
        grid = _without_header(rows)
        if warn and (second := _after_lone_gap(grid)):
            warn(f"{second.place()}: the rows on both sides of the gap are read as one position")
    if mines is None:
        raise BadInput(
            f"{grid[0].place()}: the mine total is missing; start with a line such as "
            f"{len(grid[0].words)}x{len(grid)}x10, or give --mines"
        )
    view = view_of(grid, mines)
    if not found and not any("0" in row for row in view.rows):
        refuse_blank_zeros(grid, view, text.split("\n"))
    return view


def format_position(view: View) -> str:
    return "\n".join([f"{view.width}x{view.height}x{view.mines}", *view.rows, ""])


def _find_header(rows: list[Row], mines: int | None) -> tuple[int, Header] | None:
    """Return the header and its index. Only text and one other line, such as a date, precede it."""
    first = list(islice(((i, row) for i, row in enumerate(rows) if row.kind is RowKind.CELLS), 3))
    sizes = [size(row, SYMBOLS) for _, row in first] + [0]
    for count, (index, row) in enumerate(first[:2]):
        above, own, below = sizes[count - 1], sizes[count], sizes[count + 1]
        if own == above:
            break
        # If x means a closed cell, 1x2x1 may be a row. 4x2x1 is not, as no corner shows a 4.
        header = header_of(row)
        may_be_row = _is_row(row) and below in (own, 0) and row.squeezed < "4"
        if header and (not may_be_row or (mines is None and header.mines is not None)):
            return index, header
        numbers = _THREE_NUMBERS.fullmatch(" ".join(word.text for word in row.words))
        if numbers and below and not count:
            header = Header(*map(int, numbers.groups()))
            if (below != 3 or header.width == 3) and (not ruler_length(row) or below != 4):
                return index, header
    return None


def _under_header(row: Row, header: Header, after: list[Row]) -> tuple[list[Row], list[Row]]:
    """Return the grid under a header, and the rows that follow the grid."""
    width, height, _ = header
    check_size(row, width, height)
    start = next((i for i, row in enumerate(after) if row.kind is RowKind.CELLS), len(after))
    rows = after[start:]
    lined = [row for row in rows if not _is_dashes(row)]
    if _dashes_are_rules(lined[:height]) and all(r.kind is RowKind.CELLS for r in lined[:height]):
        rows = lined if len(lined) >= height else rows
    top, labelled = without_ruler(rows[: height + 2], SYMBOLS)
    if labelled == width and top[0] is not rows[0]:
        rows = rows[rows.index(top[0]) :]
    body = [row for row in rows[:height] if row.words]
    grid = cells_of(body, SYMBOLS, ADVICE, width) if body else []
    if len(grid) < height:
        last = (grid or [row])[-1]
        found = counted(len(grid), "row")
        raise BadInput(f"{last.place()}: it ends after {found}, but the header says {height}")
    for extra in filter(_is_row, rows[height : height + 1]):
        explained = header_of(extra) or ruler_length(extra) == width
        if size(extra, SYMBOLS) == size(body[-1], SYMBOLS) and not explained:
            raise BadInput(f"{extra.place()}: one row too many; the header says {height}")
    return grid, rows[height:]


def _second_position(rows: list[Row]) -> Row | None:
    for row, following in pairwise(rows):
        alike = _is_row(row) and size(row, SYMBOLS) == size(following, SYMBOLS)
        if (header_of(row) or alike) and _is_row(following):
            return row
    return None


def _after_lone_gap(grid: list[Row]) -> Row | None:
    """Return the first row after a blank line, unless the whole grid is double-spaced."""
    parted = [below for above, below in pairwise(grid) if below.line.number > above.line.number + 1]
    return parted[0] if 0 < len(parted) < len(grid) // 2 else None


def _without_header(rows: list[Row]) -> list[Row]:
    runs = groupby(checked_rows(rows, SYMBOLS, ADVICE), lambda row: row.kind)
    blocks = [list(run) for kind, run in runs if kind is RowKind.CELLS]
    if not blocks:
        raise BadInput(f"no line of it is a row of cells; {ADVICE}")
    block = max(blocks, key=len)
    sizes = {size(block[0], SYMBOLS), size(block[-1], SYMBOLS)}
    for other in blocks:
        if other is not block and (len(other) > 1 or size(other[0], SYMBOLS) in sizes):
            lines = sorted([block[0].line.number, other[0].line.number])
            raise BadInput(
                "lines {} and {} each start rows, with something else between them; "
                "keep one position, in one piece".format(*lines)
            )
    block, width = without_ruler(_without_rules(block), SYMBOLS)
    return cells_of(block, SYMBOLS, ADVICE, width)


def _without_rules(block: list[Row]) -> list[Row]:
    rows = [row for row in block if not _is_dashes(row)]
    if not _dashes_are_rules(rows):
        return block
    for row in filter(_is_dashes, block):
        if size(row, SYMBOLS) == size(rows[-1], SYMBOLS):
            raise BadInput(f"{row.place()}: its dashes may be a rule or closed cells; {ADVICE}")
    return rows


def _dashes_are_rules(rows: list[Row]) -> bool:
    """Return whether a line of dashes is a horizontal rule, as closed cells have another symbol."""
    written = {character for row in rows for character in row.squeezed}
    return not written & _DASHES and any(SYMBOLS.get(symbol) == CLOSED for symbol in written)


def _is_dashes(row: Row) -> bool:
    return bool(row.words) and set(row.squeezed) <= _DASHES


def _is_row(row: Row) -> bool:
    return bool(row.words) and set(row.squeezed) <= SYMBOLS.keys()
