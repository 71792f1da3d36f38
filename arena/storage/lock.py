"""The lock that keeps two programs from changing one stored file at once."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def locked(lock_file: Path, *, wait: bool) -> Iterator[None]:
    """Hold a lock on `lock_file`, creating the file if needed. A killed process loses its lock.

    If another process holds the lock and `wait` is false, it raises `BlockingIOError`.
    """
    lock_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = os.open(lock_file, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(lock)
