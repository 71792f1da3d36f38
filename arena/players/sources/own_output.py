"""Recognise what the arena itself has written into a project, which is no part of the bot."""

import os
import re
from contextlib import suppress
from pathlib import Path

from arena.storage import is_arena_output

_SITE_MANIFEST = "arena-site.json"
_NAMES = re.compile(
    r"(results|arena)\.sqlite(-wal|-shm|-journal|\.lock)?|.*\.mine|arena-site\.json"
    r"|\.?arena-contest\.json(\.lock)?"
)


def holds_output(folder: Path) -> bool:
    """Return whether results or a site were written there."""
    return any(os.path.isfile(folder / name) for name in ("results.sqlite", _SITE_MANIFEST))


def is_output_file(path: Path) -> bool:
    """Return whether it holds results, a report or a position, or is where we are printing to."""
    return bool(_NAMES.fullmatch(path.name)) or _is_site_asset(path) or is_arena_output(path)


def _is_site_asset(path: Path) -> bool:
    manifest = path.parent.parent / _SITE_MANIFEST
    if path.parent.name == "assets" and os.path.isfile(manifest) and not manifest.is_symlink():
        with suppress(OSError), manifest.open("rb") as file:
            return os.fsencode(f'"assets/{path.name}"') in file.read(2048)  # They are listed first.
    return False
