"""Write what a command makes: JSON, files and pictures."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import msgspec
from rich.console import Console

from arena.game.errors import BadInput


def note(text: str) -> None:
    """Say something that is not the command's output."""
    print(text, file=sys.stderr, flush=True)


def console(*, stderr: bool = False) -> Console:
    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal:
        made.width = 200  # A log has no edge to fold at.
    return made


def print_json(document: object) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.encode(document) + b"\n")
    sys.stdout.buffer.flush()


@contextmanager
def output_file(path: Path, mode: str = "w") -> Iterator[TextIO]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open(mode, encoding="utf-8", errors="replace", newline="") as file:
            assert isinstance(file, io.TextIOWrapper)
            yield file
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None


def write_text(path: Path, text: str, mode: str = "w") -> None:
    with output_file(path, mode) as file:
        file.write(text)


def check_writable(path: Path) -> None:
    """Find a bad path before long work and not after it."""
    existed = os.path.lexists(path)
    write_text(path, "", "a")
    if not existed:
        path.unlink()


def write_svg(path: Path, draw: Callable[[Console], None], title: str, width: int) -> None:
    canvas = Console(record=True, file=io.StringIO(), width=width, markup=False, emoji=False)
    draw(canvas)
    # The picture should not fetch a font from elsewhere when it is shown.
    write_text(path, re.sub(r"@font-face \{.*?\}", "", canvas.export_svg(title=title), flags=re.S))
