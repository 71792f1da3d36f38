"""Read layouts that are drawn as grids."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice

from arena.formats.draft import Draft
from arena.formats.grid import cells_of, checked_rows, header_of, without_ruler
from arena.formats.rows import Row, RowKind, size, split_rows
from arena.game import MAX_SIDE, BadInput, Cell, neighbours

_ADVICE = "in a grid of mines, write * for a mine and . for any other cell"
_MINES = frozenset([*"*xXM#B9💣", "-1", "true", "True"])
_SYMBOLS = _MINES | {*".-_o·012345678", "false", "False"}
_MOST_LINES = MAX_SIDE + 5  # This leaves room for a header and the column labels.


def is_grid(text: str) -> bool:
    """Return whether the text starts with several rows, made mostly of a grid's symbols."""
    blocks = _blocks(text)
    block = next(blocks, [])
    if len(block) == 1:
        block += next(blocks, [])
    rows = [row for row in block if not header_of(row)]
    written = "".join(row.squeezed for row in rows)
    known = sum(symbol in _SYMBOLS for symbol in written)
    words = {word.text for row in rows for word in row.words}
    return len(rows) > 1 and (words <= _SYMBOLS or 2 * known > len(written))


def grid_drafts(text: str) -> Iterator[Draft]:
    return map(_draft, _blocks(text))


def _blocks(text: str) -> Iterator[list[Row]]:
    """Yield each grid's rows. Text ends a grid, as does a blank line if it is single-spaced."""
    rows = checked_rows(split_rows(text, _SYMBOLS), _SYMBOLS, _ADVICE)
    for is_prose, between in groupby(rows, lambda row: row.kind is RowKind.PROSE):
        if is_prose:
            continue
        runs = groupby(between, lambda row: row.kind is RowKind.CELLS)
        blocks = (_bounded(run) for is_cells, run in runs if is_cells)
        for is_single, alike in groupby(blocks, lambda block: len(block) == 1):
            yield from [_bounded(chain.from_iterable(alike))] if is_single else alike  # noqa: B031


def _bounded(rows: Iterable[Row]) -> list[Row]:
    block = list(islice(rows, _MOST_LINES + 1))
    if len(block) > _MOST_LINES:
        raise BadInput(
            f"{block[0].place()}: a grid has at most {MAX_SIDE} rows; end each with a blank line"
        )
    return block


def _draft(block: list[Row]) -> Draft:
    place, header = block[0].place(), header_of(block[0])
    if len(block) == 1:
        raise BadInput(f"{place}: this row stands alone, since a blank line or text ends a grid")
    if header and block[0].squeezed < "4" and size(block[0], _SYMBOLS) == size(block[1], _SYMBOLS):
        header = None  # A line such as 1x2x1 is a row here, in which x is a mine.
    block, width = without_ruler(block[1:] if header else block, _SYMBOLS)
    grid = [[word.text for word in row.words] for row in cells_of(block, _SYMBOLS, _ADVICE, width)]
    cells = {(x, y): symbol for y, row in enumerate(grid) for x, symbol in enumerate(row)}
    used = set(cells.values())
    marks = sorted(used & _MINES) or (["1"] if used == {"0", "1"} else [])
    if len(marks) != 1:
        problem = "both '{}' and '{}' may be".format(*marks) if marks else "no symbol is"
        raise BadInput(f"{place}: {problem} a mine; {_ADVICE}")
    draft = Draft(place, len(grid[0]), len(grid), [c for c in cells if cells[c] == marks[0]])
    if marks != ["1"] and used & set("12345678"):
        _check_numbers(draft, cells)
    found = draft.width, draft.height, len(draft.mines)
    if header and any(said not in (true, None) for said, true in zip(header, found, strict=True)):
        raise BadInput("{}: the grid is {}x{}x{}, unlike its header".format(place, *found))
    return draft


def _check_numbers(draft: Draft, cells: dict[Cell, str]) -> None:
    """Check that every safe cell shows its count, so that no position is taken for a layout."""
    mines = set(draft.mines)
    for (x, y), symbol in cells.items():
        count = len(mines.intersection(neighbours(x, y, draft.width, draft.height)))
        if (x, y) not in mines and count != (int(symbol) if symbol.isdigit() else 0):
            raise BadInput(
                f"{draft.place}: cell {x},{y} shows '{symbol}' but touches {count} mines, so this "
                f"is not a solved board; {_ADVICE}"
            )
