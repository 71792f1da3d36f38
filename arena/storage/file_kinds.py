"""The kinds of file that commands write, and how each is recognised."""

import os
import re
from contextlib import suppress
from enum import Enum
from pathlib import Path

from arena.storage.files import decode

_HEAD_BYTES = 2048


class FileKind(Enum):
    """A kind of file, with the option that names it, the words for it, and its usual suffixes.

    A file that is named by an argument has no option.
    """

    GAMES = "csv", "a table of games", (".csv",)
    ROOM_TABLE = "csv", "a room's table", (".csv",)
    GRADES = "grades", "a grade sheet", (".csv",)
    ENTRY_LIST = "csv", "an entry list", (".csv",)
    MARKDOWN = "markdown", "Markdown", (".md", ".markdown")
    PICTURE = "svg", "a picture that the arena drew", (".svg",)
    REPLAY_PAGE = "html", "the page of a replay", (".html", ".htm")
    TRAINING_DATA = "positions", "training data", (".npz",)
    POSITION = "mine", "a position", (".mine",)
    PUZZLES = "", "a file of puzzles", (".jsonl",)
    RAWVF = "rawvf", "a video that the arena wrote", (".rawvf",)
    RECORD = "record", "the record of a game", (".json",)

    def __init__(self, option: str, words: str, suffixes: tuple[str, ...]) -> None:
        self.option = option
        self.words = words
        self.suffixes = suffixes

    @property
    def is_private(self) -> bool:
        """Whether it may hold a seed or students' IDs."""
        return self in (FileKind.GAMES, FileKind.GRADES, FileKind.ENTRY_LIST, FileKind.MARKDOWN)


# A table is known by some of its columns, so it may gain others, or be saved by a spreadsheet.
_COLUMNS = {
    FileKind.GAMES: {"bot", "board", "outcome", "opened", "turns"},
    FileKind.ROOM_TABLE: {"rank", "name", "points", "wins", "races"},
    FileKind.GRADES: {"name", "submission", "status"},
    FileKind.ENTRY_LIST: {"name", "late", "files", "bot"},
}
_BEGINNINGS = {
    FileKind.MARKDOWN: rb"(>[^\n]*\n\n)?### [^\n]*[0-9] boards? of ",
    FileKind.PICTURE: rb'\s*<svg class="(rich-terminal|arena-chart)"',
    FileKind.TRAINING_DATA: rb"PK\x03\x04.{26}bots\.npy",
    FileKind.POSITION: rb"\d+x\d+x\d+\n",
    FileKind.PUZZLES: rb'\{"format":\d+,"id":"\w+","grade":"\w+","position":',
    FileKind.RAWVF: rb"RawVF_Version: \w+\s+Program: Minesweeper Arena",
    FileKind.RECORD: (
        rb'(?:\xef\xbb\xbf)?\s*\{(?=.*"kind":\s*"\w+")(?=.*"format":\s*\d)'
        rb'(?=.*"(race|mines|moves)":)'
    ),
}
_PAGE = re.compile(
    rb'\s*<!doctype html>.*<meta name="generator" content="Minesweeper Arena">', re.DOTALL
)
_REPLAY_MARK = b'id="timeline"'  # `viewer.html` has this.
_JSON_REPORT = re.compile(rb'\{".{0,1000}"(standings|kinds)":\[', re.DOTALL)


def file_kind(path: Path) -> FileKind | None:
    """Return what the file holds, by its content. A link, or anyone else's file, has no kind."""
    head = _head(path)
    if _PAGE.match(head):
        return FileKind.REPLAY_PAGE if page_has(path, _REPLAY_MARK) else None
    for kind, beginning in _BEGINNINGS.items():
        if re.match(beginning, head, re.DOTALL):
            return kind
    header = decode(head).partition("\n")[0]
    columns = {cell.strip('" ') for cell in re.split(r"[,;\t]", header)}
    return next((kind for kind, known in _COLUMNS.items() if known <= columns), None)


def page_has(path: Path, mark: bytes) -> bool:
    """Return whether the file is a web page that the arena wrote, with `mark` in it."""
    return bool(_PAGE.match(_head(path))) and mark in path.read_bytes()


def is_arena_output(path: Path) -> bool:
    """Return whether the file is a report, a record, or this process's redirected output."""
    head = _head(path)
    if _PAGE.match(head) or _JSON_REPORT.match(head) or is_printed_to(path):
        return True
    return file_kind(path) not in (None, FileKind.POSITION)  # A bot's data may begin as one does.


def is_printed_to(path: Path) -> bool:
    """Return whether the file is this process's standard output or standard error."""
    return (found := file_id(path)) is not None and found in map(file_id, (1, 2))


def file_id(file: Path | str | int) -> tuple[int, int] | None:
    """Return the file's device and inode, or None if there is no such file."""
    with suppress(OSError, ValueError):
        stat = os.stat(file)  # noqa: PTH116
        return stat.st_dev, stat.st_ino
    return None


def _head(path: Path) -> bytes:
    with suppress(OSError):
        if not path.is_symlink() and path.is_file():  # An untrusted link may lead anywhere.
            with path.open("rb") as file:
                return file.read(_HEAD_BYTES)
    return b""
