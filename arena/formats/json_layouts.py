"""Read layouts as JSON objects: one a line, in an array, or spread over lines."""

import re
from collections.abc import Iterator

from msgspec import DecodeError, Struct, ValidationError, json

from arena.formats.draft import Draft
from arena.game import BadInput, Cell, validation_problem

SHAPE = '{"width": W, "height": H, "mines": [[x, y], ...]}'
_LONGEST_OBJECT = 4_000_000
_MISNAMED_START = re.compile(r'("(?:start|first|begin)\w{0,20}")\s*+:\s*+\[', re.IGNORECASE)
_BETWEEN = re.compile(r"[\s,\[\]]*+")
_BRACE_OR_STRING = re.compile(r'[{}]|"(?:[^"\\\n]++|\\.)*+"?')


class _Object(Struct):
    """The fields of one layout in JSON."""

    width: int
    height: int
    mines: list[Cell]
    start: Cell | None = None


def json_drafts(text: str) -> Iterator[Draft]:
    """Yield the layouts one at a time, so that a long array is never decoded whole."""
    number, counted, end = 1, 0, 0
    while (between := _BETWEEN.match(text, end)) and (start := between.end()) < len(text):
        number += text.count("\n", counted, start)
        counted, end = start, _end_of_object(text, start)
        try:
            # Data frames write 9 as 9.0.
            found = json.decode(text[start:end], type=_Object, strict=False)
        except ValidationError as error:
            raise BadInput(
                f"line {number}: {validation_problem(error)}; a layout is {SHAPE}"
            ) from None
        except (DecodeError, RecursionError):
            raise BadInput(f"line {number}: it is not JSON; a layout is {SHAPE}") from None
        if not found.start and (misnamed := _MISNAMED_START.search(text, start, end)):
            raise BadInput(f'line {number}: if {misnamed[1]} is the start cell, call it "start"')
        yield Draft(f"line {number}", found.width, found.height, found.mines, found.start)
    if text.lstrip().startswith("[") and not text.rstrip().endswith("]"):
        raise BadInput("its array is never closed, so it may have been cut short")


def _end_of_object(text: str, start: int) -> int:
    """Return where the object at `start` ends, or `start` if no whole object begins there."""
    depth = 0
    for token in _BRACE_OR_STRING.finditer(text, start, start + _LONGEST_OBJECT):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth <= 0:
            return token.end() if text[start] == "{" else start
    return start
