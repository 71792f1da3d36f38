"""Layouts from files: JSON lines, and MBF in binary or hex."""

import re
from itertools import product
from pathlib import Path

from msgspec import DecodeError, Struct, ValidationError, json

from arena.formats.text import numbered_lines
from arena.game import BadInput, Cell, Level, explain, harmless, neighbours
from arena.referee import Layout
from arena.storage import decode, read_bytes

LAYOUTS_MB = 256
_MBF_HEADER = 4
_SHAPE = '{"width", "height", "start": [x, y], "mines": [[x, y], ...]}'


class _Line(Struct):
    width: int
    height: int
    start: Cell
    mines: list[Cell]


def read_layouts(path: Path, start: Cell | None = None) -> list[Layout]:
    """`start`, if given, is the start cell of them all."""
    data = read_bytes(path, LAYOUTS_MB)
    text = decode(data)
    try:
        if not text.strip():
            raise BadInput("it holds no boards")
        if re.search(r"[\0-\x08]", text) and not text.lstrip().startswith('{"'):
            return [_from_mbf(data, start)]
        if path.suffix.lower() not in (".json", ".jsonl") and "{" not in text:
            is_binary = len(data) == _MBF_HEADER + 2 * int.from_bytes(data[2:4])
            return [_from_mbf(data if is_binary else _unhex(text), start)]
        return [_from_line(number, line, start) for number, line in numbered_lines(text)]
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _from_line(number: int, line: str, start: Cell | None) -> Layout:
    try:
        board = json.decode(line.strip(), type=_Line, strict=False)  # Data frames write 9 as 9.0.
        level = Level(board.width, board.height, len(board.mines))
        places = [f"mines[{index}]" for index in range(level.mines)]
        return _layout(level, board.mines, places, start or board.start)
    except ValidationError as error:
        raise BadInput(f"line {number}: {explain(error)}") from None
    except (DecodeError, RecursionError):
        raise BadInput(f"line {number}: it is not JSON; write one {_SHAPE} a line") from None
    except BadInput as error:
        raise BadInput(f"line {number}: {error}") from None


def _unhex(text: str) -> bytes:
    for number, line in numbered_lines(text):
        if stray := re.search(r"[^0-9a-fA-F\s]", line):
            raise BadInput(
                f"line {number}, column {stray.start() + 1}: '{harmless(stray[0])}' is not a hex "
                "digit; boards are JSON lines, or MBF in binary or hex"
            )
        for word in re.finditer(r"\S+", line):
            if len(word[0]) % 2:
                raise BadInput(f"line {number}, column {word.end()}: a byte needs two hex digits")
    return bytes.fromhex("".join(text.split()))


def _from_mbf(data: bytes, start: Cell | None) -> Layout:
    if len(data) < _MBF_HEADER:
        raise BadInput(f"it ends at byte {len(data)}, inside the {_MBF_HEADER}-byte MBF header")
    count = int.from_bytes(data[2:4])
    if len(data) != (size := _MBF_HEADER + 2 * count):
        raise BadInput(
            f"it ends at byte {len(data)}, but the {count} mines in its header end at byte {size}"
        )
    try:
        level = Level(data[0], data[1], count)
    except BadInput as error:
        raise BadInput(f"bytes 0 to 3: {error}") from None
    offsets = range(_MBF_HEADER, size, 2)
    mines = [(data[offset], data[offset + 1]) for offset in offsets]
    return _layout(level, mines, [f"byte {offset}" for offset in offsets], start)


def _layout(level: Level, mines: list[Cell], places: list[str], start: Cell | None) -> Layout:
    seen: set[Cell] = set()
    for (x, y), place in zip(mines, places, strict=True):
        if (x, y) not in level or (x, y) in seen:
            problem = "is listed twice" if (x, y) in seen else "is off the board"
            raise BadInput(f"{place}: the mine at {x},{y} {problem}")
        seen.add((x, y))
    start = start or _first_zero(level, seen)
    if start not in level or start in seen:
        problem = "is a mine" if start in seen else "is off the board"
        raise BadInput(f"the start cell {start[0]},{start[1]} {problem}")
    return Layout(level, start, tuple(sorted(seen, key=lambda cell: cell[::-1])))


def _first_zero(level: Level, mines: set[Cell]) -> Cell:
    for y, x in product(range(level.height), range(level.width)):
        if mines.isdisjoint([(x, y), *neighbours(x, y, level.width, level.height)]):
            return x, y
    raise BadInput("no cell shows a zero, so choose the start cell with --start")
