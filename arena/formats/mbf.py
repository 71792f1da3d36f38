"""Read MBF, in binary or hex. It gives a layout's size, and then the place of each mine."""

import re
from collections.abc import Iterator

from arena.formats.draft import Draft
from arena.game import MAX_SIDE, BadInput, harmless

_HEADER = 4


def mbf_drafts(data: bytes) -> Iterator[Draft]:
    """Yield the layouts that follow one another in `data`."""
    start = 0
    while start < len(data):
        first = start + _HEADER
        if len(data) < first:
            raise BadInput(f"it ends at byte {len(data)}, inside the {_HEADER}-byte MBF header")
        count = int.from_bytes(data[start + 2 : first])
        if len(data) < (end := first + 2 * count):
            raise BadInput(
                f"it ends at byte {len(data)}, but the {count} mines in its header end at "
                f"byte {end}"
            )
        mines = list(zip(data[first:end:2], data[first + 1 : end : 2], strict=True))
        yield Draft(f"bytes {start} to {end - 1}", data[start], data[start + 1], mines)
        start = end


def is_mbf(data: bytes) -> bool:
    """Return whether `data` starts with a whole layout.

    Text does not pass, because it would be read as thousands of mines, with many on the same cell.
    """
    try:
        first = next(mbf_drafts(data))
    except (BadInput, StopIteration):
        return False
    on_board = {(x, y) for x, y in first.mines if x < first.width and y < first.height}
    return max(first.width, first.height) <= MAX_SIDE and 0 < len(first.mines) == len(on_board)


def unhex(text: str) -> bytes:
    if stray := re.search(r"[^0-9a-fA-F\s]", text):
        raise BadInput(f"{_place(text, stray.start())}: '{harmless(stray[0])}' is not a hex digit")
    if odd := re.search(r"(?<!\S)(?:\S\S)*+\S(?!\S)", text):
        raise BadInput(f"{_place(text, odd.end() - 1)}: a byte needs two hex digits")
    return bytes.fromhex(re.sub(r"[^\0-\x7f]|[\x1c-\x1f]", " ", text))


def _place(text: str, offset: int) -> str:
    line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    return f"line {line}, column {column}"
