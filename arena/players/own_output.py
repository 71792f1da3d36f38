"""Know what the arena itself has written into a project, which must not change its hash."""

import os
import re
from contextlib import suppress
from pathlib import Path

_NAMES = re.compile(r"(results|arena)\.sqlite(-wal|-shm|-journal|\.lock)?|.*\.mine")
_HEAD_BYTES = 2048
_HEADS = re.compile(
    rb"""
      bot,board,outcome,opened,turns,               # --csv
    | (>[^\n]*\n\n)?\#\#\#\ [0-9,]+\ boards?\ of\ [^\n]*,\ seed   # --markdown
    | <svg\ class="rich-terminal"                   # --svg
    | \{.{0,1000}"standings":\[                     # --json
    """,
    re.VERBOSE | re.DOTALL,
)
_SITE = b'<meta name="generator" content="Minesweeper Arena'


def is_output_folder(folder: Path) -> bool:
    """Whether it is a site."""
    return _SITE in _head(folder / "index.html")


def is_output_file(path: Path) -> bool:
    """Whether it holds results, a report or a position, or is where we are printing to."""
    if _NAMES.fullmatch(path.name):
        return True
    head = _head(path)
    return bool(_HEADS.match(head)) or _SITE in head or _is_our_stream(path)


def _head(path: Path) -> bytes:
    if not os.path.isfile(path):
        return b""
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)


def _is_our_stream(path: Path) -> bool:
    with suppress(OSError):
        return any(os.path.samestat(path.stat(), os.fstat(stream)) for stream in (1, 2))
    return False
