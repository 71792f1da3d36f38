"""Write and read a file of puzzles, which has a JSON object on each line."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import DecodeError, Struct, ValidationError, json

from arena.analysis import analyze
from arena.formats.position import format_position, parse_position
from arena.game import BadInput, Cell, harmless, validation_problem
from arena.puzzles import GRADES, Puzzle
from arena.storage import check_version, name_of, read_text, replace_text

PUZZLE_FORMAT = 1
PUZZLES_MB = 64


class _Version(Struct):
    format: int = PUZZLE_FORMAT


class _Line(_Version, kw_only=True):
    id: str
    grade: str
    position: str
    answers: list[Cell]
    why: str | None = None


def is_puzzle_file(path: Path) -> bool:
    return path.suffix.lower() == ".jsonl"


def write_puzzles(path: Path, puzzles: Iterable[Puzzle]) -> None:
    lines = (
        _Line(id=name, grade=grade, position=format_position(view), answers=answers, why=why)
        for name, grade, view, answers, why in puzzles
    )
    text = json.Encoder().encode_lines(lines).decode()
    if len(text) > PUZZLES_MB * 2**20:
        raise BadInput(f"so many puzzles are over the limit of {PUZZLES_MB} MB for one file")
    replace_text(path, text)


def read_puzzles(path: Path) -> list[Puzzle]:
    """Return the file's puzzles. Raises `BadInput`, naming the file and the line."""
    puzzles: dict[str, Puzzle] = {}
    for number, line in enumerate(read_text(path, PUZZLES_MB).split("\n"), 1):
        if not line.strip():
            continue
        try:
            puzzle = _parse(line)
            if puzzles.setdefault(puzzle.id, puzzle) is not puzzle:
                raise BadInput(f"an earlier puzzle has the id {harmless(puzzle.id)} too")
        except BadInput as error:
            raise BadInput(f"{name_of(path)}, line {number}: {error}") from None
    if not puzzles:
        raise BadInput(f"{name_of(path)} holds no puzzle; `arena puzzles` writes some")
    return list(puzzles.values())


def _parse(text: str) -> Puzzle:
    try:
        check_version("it", json.decode(text, type=_Version, strict=False).format, PUZZLE_FORMAT)
        line = json.decode(text, type=_Line, strict=False)
    except ValidationError as error:
        raise BadInput(validation_problem(error)) from None
    except (DecodeError, RecursionError):
        raise BadInput("it is not JSON; each puzzle is one object on a line of its own") from None
    if line.grade not in GRADES:
        raise BadInput(f"grade: expected one of {', '.join(GRADES)}")
    try:
        view = parse_position(line.position)
        analyze(view, work_limit=0)
    except BadInput as error:
        raise BadInput(f"position: {error}") from None
    if not line.answers or not set(line.answers) <= set(view.closed()):
        raise BadInput("answers: expected one or more closed cells, each as [x, y]")
    return Puzzle(line.id, line.grade, view, list(dict.fromkeys(line.answers)), line.why or "")
