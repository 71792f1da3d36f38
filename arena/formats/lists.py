"""Unfold the JSON and Python lists in a text, so that each row of a grid is a line."""

import re
from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

from arena.game import BadInput

QUOTES = "\"'\u2018\u2019\u201c\u201d"

_LINE = re.compile("^.*", re.MULTILINE)
_LIST = re.compile(rf"[\[(]\s*+(?:[\[(][\s\[(]*+|(?=[{QUOTES}]))([^\[\]()]{{0,200}})")
_BRACKET = re.compile(r"[\[\]()]")
_STRING = re.compile(f"[{QUOTES}]([^{QUOTES}]*+)[{QUOTES}]")


class Line(NamedTuple):
    """A line of the file, or a row of a list with the line that it starts on."""

    number: int
    text: str | None  # None marks the end of a list of rows.
    listed: bool = False  # It came out of a list, so its columns are not the file's.


def unfolded_lines(
    text: str, symbols: Container[str], is_prose: Callable[[str], bool]
) -> Iterator[Line]:
    """Yield each line, with a list replaced by its rows. Other text on its lines is dropped."""
    number, done = 1, 0
    for found in _LIST.finditer(text):
        start = found.start()
        if start < done or is_prose(found[1]):
            continue
        yield from _plain(text, done, text.rfind("\n", done, start), number)
        number += text.count("\n", done, start)
        done = _end_of_list(text, start, number)
        yield from _listed(text, start, done, number, symbols)
        number += text.count("\n", start, done)
    yield from _plain(text, done, len(text), number)


def _plain(text: str, start: int, end: int, number: int) -> Iterator[Line]:
    """Yield the whole lines from `start`, which is on line `number`, to `end`."""
    first = number + 1 if start else number
    for offset, line in enumerate(_LINE.finditer(text, start, end) if end >= start else ()):
        yield Line(first + offset, line[0])


def _end_of_list(text: str, start: int, number: int) -> int:
    depth = 0
    for bracket in _BRACKET.finditer(text, start):
        depth += 1 if bracket[0] in "[(" else -1
        if not depth:
            return bracket.end()
    raise BadInput(f"line {number}: the list that starts here is never closed")


def _listed(
    text: str, start: int, end: int, number: int, symbols: Container[str]
) -> Iterator[Line]:
    """Yield a list's rows. An innermost list is one row of cells, or has a string for each row."""
    opened: int | None = None
    counted, rows = start, 0
    for bracket in _BRACKET.finditer(text, start, end):
        if bracket[0] in "[(":
            opened = bracket.end()
            continue
        items = [] if opened is None else _items(text, opened, bracket.start(), symbols)
        for place, row in items:
            number += text.count("\n", counted, place)
            counted, rows = place, rows + 1
            yield Line(number, row, listed=True)
        if rows > 1 and len(items) != 1:
            rows = 0
            yield Line(number, None)
        opened = None


def _items(text: str, start: int, end: int, symbols: Container[str]) -> list[tuple[int, str]]:
    strings = [(string.start(), string[1]) for string in _STRING.finditer(text, start, end)]
    if any(len(string) > 1 and string not in symbols for _, string in strings):
        return strings
    return [(start, " ".join(text[start:end].split()))]
