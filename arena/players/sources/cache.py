"""Folders in the user's cache, for checkouts, copies and what a build last saw."""

import hashlib
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.storage import cache_directory, locked

KEPT_DAYS = 30


def cache_place(*key: object) -> Path:
    """Where the folder for `key` is, if it has been made."""
    return cache_directory() / "bots" / hashlib.sha256(repr(key).encode()).hexdigest()[:24]


@contextmanager
def cached_folder(*key: object) -> Iterator[Path]:
    """The folder for `key`, which no other process or thread enters until the block ends."""
    folder = cache_place(*key)
    if not folder.exists():
        folder.parent.mkdir(0o700, parents=True, exist_ok=True)
        _remove_unused(folder.parent)
        folder.mkdir(exist_ok=True)
    with locked(folder / "lock", wait=True):
        (folder / "lock").touch()  # This dates its last use.
        yield folder.resolve()


def _remove_unused(root: Path) -> None:
    for lock in root.glob("*/lock"):
        with suppress(OSError):
            if lock.stat().st_mtime < time.time() - KEPT_DAYS * 86_400:
                shutil.rmtree(lock.parent)
