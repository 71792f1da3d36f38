"""Measure, fit and wrap text by the columns that it takes on a terminal."""

import textwrap
from collections.abc import Sequence
from functools import lru_cache

from urwid import calc_width

from arena.game import harmless
from arena.terminal.drawing.style import Style

Span = tuple[str, Style]
Line = Sequence[Span]

_LONGEST = 2000


@lru_cache(maxsize=1024)
def columns(text: str) -> tuple[str, ...]:
    """Split `text` into what stands in each column. A wide character's right half is empty.

    All text reaches the screen through here, so this is where it is made harmless.
    """
    found: list[str] = []
    for char in harmless(text, _LONGEST):
        if width := 1 if char.isascii() else calc_width(char, 0, 1):
            found += [char, ""][:width]
        elif found:
            found[-1 if found[-1] else -2] += char
    return tuple(found)


def width_of(line: Line) -> int:
    return sum(len(columns(text)) for text, _ in line)


def fit(text: str, width: int) -> str:
    """Pad or shorten `text` to exactly `width` columns."""
    found = columns(text)
    if len(found) <= width:
        return "".join(found) + " " * (width - len(found))
    if width < 1:
        return ""
    if found[width - 1]:
        return "".join(found[: width - 1]) + "…"
    return "".join(found[: width - 2]) + "… "


def wrap(line: Line, width: int) -> list[Line]:
    """Fold a paragraph, which is a line in one style. Any other line is a table's row."""
    if len(line) != 1 or width_of(line) <= width:
        return [line]
    ((text, style),) = line
    room = max(width - max(width_of(line) - len(text), 0), width // 2, 1)
    indent = "  " if text.startswith("• ") else ""
    parts = textwrap.wrap(text, room, subsequent_indent=indent, break_on_hyphens=False)
    return [[(part, style)] for part in parts]


def minutes(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 11 <= number % 100 <= 13 else number % 10, "th")
    return f"{number}{ending}"


def sentence(error: object) -> str:
    text = str(error)
    stop = "" if text.endswith((".", "?")) else "."
    return text[:1].upper() + text[1:] + stop
