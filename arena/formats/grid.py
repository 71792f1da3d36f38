"""Turn a block of rows into a grid: remove its labels, and check that it is a rectangle of symbols.

A ruler is a line that labels the columns.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from arena.formats.rows import LABEL, Row, RowKind, size, split_cells
from arena.game import MAX_SIDE, BadInput, counted, harmless

# Along the edge of a grid, this many numbers that count up from 0 or 1 are taken to be labels.
# Fewer of them could well be open cells.
_SURELY_LABELS = 4
_HEADER = re.compile(r"([0-9]{1,9})[x\xd7]([0-9]{1,9})(?:[x\xd7/]([0-9]{1,9}))?", re.IGNORECASE)


class Header(NamedTuple):
    """The size that a file states above its grid."""

    width: int
    height: int
    mines: int | None


def header_of(row: Row) -> Header | None:
    """Read the row as a header, `WxHxM` or `WxH`, or return None if it is not one."""
    match = _HEADER.fullmatch(row.squeezed)
    return (
        Header(int(match[1]), int(match[2]), int(match[3]) if match[3] else None) if match else None
    )


def cells_of(
    rows: list[Row], symbols: Collection[str], advice: str, width: int | None = None
) -> list[Row]:
    """Return the rows without their labels, and with one word for each cell.

    `width` is the one that a header or a ruler states. `advice` ends the message of a refusal.
    """
    rows = split_cells(_without_labels(rows, symbols, width), symbols)
    for row in rows:
        if unknown := next((word for word in row.words if word.text not in symbols), None):
            what = "character" if len(unknown.text) == 1 else "symbol"
            shown = harmless(unknown.text, 20)
            raise BadInput(f"{row.place(unknown)}: unknown {what} '{shown}'; {advice}")
    _refuse_empty_fields(rows, advice)
    _refuse_uneven_rows(rows, width)
    check_size(rows[-1], len(rows[0].words), len(rows))
    return rows


def check_size(row: Row, width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise BadInput(f"{row.place()}: a side must be from 1 to {MAX_SIDE}, not {width}x{height}")


def without_ruler(rows: list[Row], symbols: Collection[str]) -> tuple[list[Row], int | None]:
    """Remove a ruler from above or below the rows. Also return how many columns it labels."""
    for top in range(min(2, len(rows) - 1)):
        count = ruler_length(rows[top])
        if top and not (count > 9 and _is_tens(rows[0])):
            continue
        if count > _SURELY_LABELS and _starts_with_corner(rows[top:]):
            return rows[top + 1 :], count - 1
        labelled = count == _size_after_label(rows[top + 1], symbols)
        if count >= _SURELY_LABELS or labelled:
            rows = rows[top + 1 :]
            return rows[:-1] if len(rows) > 1 and ruler_length(rows[-1]) == count else rows, count
    if len(rows) > 1 and (count := ruler_length(rows[-1])) >= _SURELY_LABELS:
        return rows[:-1], count
    return rows, None


def checked_rows(rows: Iterable[Row], symbols: Collection[str], advice: str) -> Iterator[Row]:
    """Yield `rows`, but refuse a line of text that looks like the row of cells next to it.

    A row with a remark on it, or with two mistakes, would otherwise be skipped as a title.
    """
    above = None
    for row in rows:
        if above and above.line.number + 1 == row.line.number:
            for prose, cells in (above, row), (row, above):
                kinds = prose.kind, cells.kind
                if kinds == (RowKind.PROSE, RowKind.CELLS) and _resembles(prose, cells, symbols):
                    raise BadInput(
                        f"{prose.place()}: it may be a row or text; put a blank line between text "
                        f"and a grid, and {advice}"
                    )
        yield (above := row)


def _resembles(prose: Row, cells: Row, symbols: Collection[str]) -> bool:
    count, length = len(cells.words), len(cells.squeezed)
    ends = ["".join(w.text for w in end) for end in (prose.words[:count], prose.words[-count:])]
    if len(prose.words) > count:
        return any(len(end) == length > 2 and all(c in symbols for c in end) for end in ends)
    if len(prose.words) == count < 2 * sum(word.text in symbols for word in prose.words):
        return True  # Most of its words are cells, as in a spreadsheet's row with one #REF!.
    known = [character for character in prose.squeezed if character in symbols]
    is_shaped = (len(prose.words), len(prose.squeezed)) == (count, length)
    return is_shaped and 3 * len(known) >= length and not "".join(known).isalpha()


def ruler_length(row: Row) -> int:
    """Return how many columns the row labels, from 0, 1 or A, or 0 if it is not a ruler."""
    texts = [word.text for word in row.words]
    if len(texts) > 2 and _value(texts[0]) is None:
        texts = texts[1:]  # The first word is a heading for the row labels, such as `y\x`.
    values = list(map(_value, texts))
    if _counts_up(values):
        return len(values)
    digits = "".join(texts)
    units = "0123456789" * (MAX_SIDE // 10 + 1)
    return (
        len(digits)
        if len(digits) > 1 and digits in (units[: len(digits)], units[1 : len(digits) + 1])
        else 0
    )


def _starts_with_corner(rows: list[Row]) -> bool:
    """Return whether the ruler's first number heads the rows' labels, and so labels no cells."""
    firsts = [row.words[0] for row in rows[:_SURELY_LABELS] if len(row.words) > 1]
    return (
        len(firsts) == _SURELY_LABELS
        and firsts[0].column == firsts[1].column
        and _counts_up([_value(word.text) for word in firsts])
    )


def _is_tens(row: Row) -> bool:
    """Return whether the row could be the tens digits of a ruler that takes two lines."""
    return row.squeezed.isdigit() and list(row.squeezed) == sorted(row.squeezed)


def _size_after_label(row: Row, symbols: Collection[str]) -> int | None:
    if len(row.words) < 2 or _value(row.words[0].text) is None:
        return None
    return size(row._replace(words=row.words[1:]), symbols)


def _without_labels(rows: list[Row], symbols: Collection[str], width: int | None) -> list[Row]:
    """Remove the rows' labels, which may count up or down, on the left or on both sides."""
    if any(len(row.words) < 2 for row in rows):
        return rows
    values = [_value(row.words[0].text) for row in rows]
    if not (_counts_up(values) or _counts_up(values[::-1])):
        return rows
    labelled = (
        len(rows) >= _SURELY_LABELS
        or rows[0].words[0].text not in symbols
        or (_size_after_label(rows[0], symbols) == width if width else all(map(_set_apart, rows)))
    )
    if not labelled:
        return rows
    both = len(rows) >= _SURELY_LABELS and all(
        len(row.words) > 2 and row.words[0].text == row.words[-1].text for row in rows
    )
    return [row._replace(words=row.words[1 : -1 if both else None]) for row in rows]


def _set_apart(row: Row) -> bool:
    """Return whether the first word has a separator of its own, as in `0: 1 H H` or `0 1HH`."""
    label, *rest = row.words
    if len(rest) == 1:
        return len(rest[0].text) > 2
    return label.field != rest[0].field == rest[-1].field


def _value(text: str) -> int | None:
    if match := LABEL.fullmatch(text):
        return int(match[1])
    return ord(text.lower()) - ord("a") if re.fullmatch("[A-Za-z]", text) else None


def _counts_up(values: list[int | None]) -> bool:
    count = len(values)
    return count > 1 and values in (list(range(count)), list(range(1, count + 1)))


def _refuse_uneven_rows(rows: list[Row], stated: int | None) -> None:
    """Name the lines that differ from the stated width, or else from most of the rows."""
    width = stated or Counter(len(row.words) for row in rows).most_common(1)[0][0]
    uneven = [row for row in rows if len(row.words) != width]
    if not uneven:
        return
    model = None if stated else next(row for row in rows if len(row.words) == width)
    source = f"as {model.place()} has" if model else "as the header or the column labels say"
    first, *others = uneven
    if others:
        second = others[0].line.number
        rest = f", {second} and {len(others) - 1} more" if others[1:] else f" and {second}"
        problem = f"lines {first.line.number}{rest}: each should have {counted(width, 'cell')}"
    else:
        length = counted(len(first.words), "cell")
        problem = f"{first.place()}: the row has {length}, but should have {width}"
    has_zeros = any(word.text in ("0", ".") for row in rows for word in row.words)
    hint = "delete any line that is not a row" if has_zeros else "a blank is not read as a cell"
    raise BadInput(f"{problem}, {source}; {hint}")


def _refuse_empty_fields(rows: list[Row], advice: str) -> None:
    """Refuse an empty field, unless it is part of a margin that every row has."""
    if all(row.words[0].field == row.words[-1].field for row in rows):
        return
    first = min(row.words[0].field for row in rows)
    for row in rows:
        for index, word in enumerate(row.words):
            if word.field > first + index:
                raise BadInput(f"{row.place()}: cell {index + 1} is empty; {advice}")
