"""Folders in the user's cache, for checkouts, copies and what a build last saw."""

import hashlib
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.game import BadInput, Unavailable
from arena.storage import cache_directory, locked

KEPT_DAYS = 30
SHARE_MB = 4096
_FULL_MB = 4
_BLOCK_BYTES = 4096


def cache_place(*key: object) -> Path:
    """Return where the folder for `key` is, if it has been made."""
    return cache_directory() / "bots" / hashlib.sha256(repr(key).encode()).hexdigest()[:24]


@contextmanager
def cached_folder(*key: object) -> Iterator[Path]:
    """Yield the folder for `key`, which no other process or thread enters until the block ends."""
    folder = cache_place(*key)
    if not folder.exists():
        folder.parent.mkdir(0o700, parents=True, exist_ok=True)
        _remove_unused(folder.parent)
        folder.mkdir(exist_ok=True)
    with locked(folder / "lock", wait=True):
        (folder / "lock").touch()  # This dates its last use.
        yield folder.resolve()


def made_once(make: Callable[[Path], None], *key: object) -> Path:
    """Return the folder for `key`, which `make` fills the first time. A failure leaves nothing."""
    with cached_folder(*key) as cached:
        folder, done = cached / "tree", cached / "done"
        if not done.exists():
            remove_tree(folder)
            folder.mkdir()
            try:
                make(folder)
                done.touch()
            except BaseException:
                remove_tree(folder)
                raise
    return folder


def copy_files(files: Mapping[str, Path], folder: Path) -> None:
    """Copy each file to its name in `folder`, unless they would take too much of the disk."""
    DiskShare(folder).refuse_over(path.stat().st_size for path in files.values())
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder / name)


def remove_tree(folder: Path) -> None:
    """Remove a stranger's folder, which may be too deep for `shutil` or have no permissions."""
    if folder.exists():
        _run("chmod", "-R", "u+rwx", folder)
        _run("rm", "-rf", folder)


class DiskFull(Unavailable):
    """The cache's disk is full, which is no bot's fault."""


class DiskShare:
    """The share of the disk that one stranger's folder may take: a quarter of what is free."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._before = os.statvfs(folder)
        free = self._before.f_bavail * self._before.f_frsize
        if free < _FULL_MB * 2**20:
            raise DiskFull(f"the disk that holds {cache_directory()} is full; free some of it")
        self.bytes = min(free // 4, SHARE_MB * 2**20)

    def refuse_over(self, sizes: Iterable[int]) -> None:
        """Raise `BadInput` unless files of these sizes fit. Each takes a block more at the most."""
        if sum(size + _BLOCK_BYTES for size in sizes) > self.bytes:
            raise BadInput(f"its files are over its share of the disk, {self.bytes // 2**20:,} MB")

    def seems_overfull(self) -> bool:
        """Check quickly, while the folder is still being written."""
        taken = (self._before.f_bavail - os.statvfs(self.folder).f_bavail) * self._before.f_frsize
        return self._lacks_inodes() or (taken > self.bytes and self._size() > self.bytes)

    def is_overfull(self) -> bool:
        """Check exactly, once nothing writes to the folder."""
        _run("chmod", "-R", "u+rX", self.folder)
        return self._lacks_inodes() or self._size() > self.bytes

    def _lacks_inodes(self) -> bool:
        return os.statvfs(self.folder).f_favail < self._before.f_favail * 3 // 4

    def _size(self) -> int:
        return 1024 * int((_run("du", "-sk", self.folder).split() or [b"0"])[0])


def _run(*command: str | Path) -> bytes:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout


def _remove_unused(root: Path) -> None:
    for lock in root.glob("*/lock"):
        with suppress(OSError):
            if lock.stat().st_mtime < time.time() - KEPT_DAYS * 86_400:
                shutil.rmtree(lock.parent)
