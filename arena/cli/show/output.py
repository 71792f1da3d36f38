"""Standard output and standard error: notes, consoles and JSON."""

import sys

import msgspec
from rich.console import Console

from arena.game import harmless_lines


def note(text: str) -> None:
    """Say something that is not the command's output."""
    print(harmless_lines(text, limit=10_000), file=sys.stderr, flush=True)


def console(*, stderr: bool = False) -> Console:
    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal:
        made.width = 200  # A log has no edge to fold at.
    return made


def print_json(document: object) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.encode(document) + b"\n")
    sys.stdout.buffer.flush()
