"""Tell whether there is a terminal to play on, before anything heavy is imported."""

import os
import sys

from arena.game.errors import BadInput


def has_terminal() -> bool:
    attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return attached and os.environ.get("TERM") != "dumb"


def require_terminal(command: str) -> None:
    if not has_terminal():
        raise BadInput(f"{command} needs a terminal; run it in one, with no pipe or redirection")
