"""Decide, before any work is done, whether a command may write to the files that it was given."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from arena.game import BadOption, harmless
from arena.storage.file_writing import check_writable

_HEAD_BYTES = 2048
_DATABASE_NAME = re.compile(r".*\.sqlite(-wal|-shm|-journal|\.lock)?")
_RECORD = re.compile(
    rb'(?:\xef\xbb\xbf)?\s*\{(?=.*"kind":\s*"\w+")(?=.*"format":\s*\d)(?=.*"(race|mines|moves)":)',
    re.DOTALL,
)
_REPORT = re.compile(
    b"|".join(
        [
            rb"bot,board,outcome,opened,turns,",  # --csv
            rb"rank,name,points,wins,races,",  # A room's --csv
            rb"\xef\xbb\xbfname,id,submission,late,status,",  # --grades
            rb"(>[^\n]*\n\n)?### [^\n]*[0-9] boards? of ",  # --markdown
            rb'\s*<svg class="(rich-terminal|arena-chart)"',  # --svg
            rb'\{".{0,1000}"(standings|kinds)":\[',  # --json
            rb'\s*<!doctype html>.*<meta name="generator" content="Minesweeper Arena">',  # --html
            rb"PK\x03\x04.{26}bots\.npy",  # --positions
        ]
    ),
    re.DOTALL,
)
# Any other table or archive of arrays may be a bot's data, so these replace only a report.
_DATA_OPTIONS = "csv", "grades", "positions"
# What each other option's file is usually called. They may also write to a plain name.
_SUFFIXES = {
    "html": {".html", ".htm"},
    "markdown": {".md", ".markdown"},
    "mine": {".mine"},
    "rawvf": {".rawvf"},
    "record": {".json"},
    "svg": {".svg"},
}
_PLAIN_SUFFIXES = {"", ".log", ".out", ".tmp", ".txt"}


def check_outputs(outputs: Mapping[str, Path | None], inputs: Iterable[Path | str] = ()) -> None:
    """Refuse a file that cannot be written, or that holds something that must not be lost.

    `outputs` has each file by the name of its option, such as `csv`, and `inputs` are the files
    that the command reads. An earlier report may be replaced. So may a page, a picture or a
    position whose name suits the option, unless it is an input.
    """
    read = set(filter(None, map(_file_id, inputs)))
    taken: dict[Path, str] = {}
    for option, path in outputs.items():
        if path is None or _is_stream(path):
            continue
        if problem := _why_it_is_kept(path, option, read):
            raise BadOption(
                f"`{option}` would write over {harmless(str(path), 1000)}, which {problem}. "
                f"Is the file name after `{option}` missing? If not, choose another name, "
                "or delete that file."
            )
        if (other := taken.setdefault(path.resolve(), option)) != option:
            raise BadOption(f"`{other}` and `{option}` name the same file; give each its own")
        check_writable(path)


def is_arena_output(path: Path) -> bool:
    """Return whether the file is a report, a record, or this process's redirected output."""
    head = _head(path)
    return bool(_REPORT.match(head) or _RECORD.match(head)) or _is_printed_to(path)


def _why_it_is_kept(path: Path, option: str, inputs: set[tuple[int, int]]) -> str | None:
    path = Path(os.path.realpath(path))
    if _DATABASE_NAME.fullmatch(path.name):
        return "is a database"
    if _file_id(path) in inputs:
        return "this command reads"
    head = _head(path)
    if _RECORD.match(head):
        return "is the record of a game"
    if not head or _REPORT.match(head):
        return None
    if head.startswith(b"SQLite format 3\0"):
        return "is a database"
    if head.startswith((b"#!", b"\x7fELF")):
        return "is a program"
    if option in _DATA_OPTIONS or path.suffix.lower() not in _SUFFIXES[option] | _PLAIN_SUFFIXES:
        return "is not an earlier report, and may be a bot's source or data"
    return None


def _head(path: Path) -> bytes:
    with suppress(OSError):
        if not path.is_symlink() and path.is_file():  # An untrusted link may lead anywhere.
            with path.open("rb") as file:
                return file.read(_HEAD_BYTES)
    return b""


def _is_stream(path: Path) -> bool:
    """Return whether `path` is a pipe, a terminal or our own output, and so is safe to write to."""
    with suppress(OSError):
        return path.is_fifo() or path.is_char_device() or _is_printed_to(path)
    return False


def _is_printed_to(path: Path) -> bool:
    return (found := _file_id(path)) is not None and found in map(_file_id, (1, 2))


def _file_id(file: Path | str | int) -> tuple[int, int] | None:
    """Return the file's device and inode, or None if there is no such file."""
    with suppress(OSError, ValueError):
        stat = os.stat(file)  # noqa: PTH116
        return stat.st_dev, stat.st_ino
    return None
