"""The lock that keeps two programs from changing one stored file at once."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def locked(lock_file: Path, *, wait: bool, shared: bool = False) -> Iterator[None]:
    """Hold a lock on `lock_file`, creating the file if needed. A killed process loses its lock.

    If another process holds the lock and `wait` is false, it raises `BlockingIOError`. Any number
    of processes may hold a `shared` lock at once.
    """
    lock_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = os.open(lock_file, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        kind = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
        fcntl.flock(lock, kind if wait else kind | fcntl.LOCK_NB)
        yield
    finally:
        os.close(lock)
