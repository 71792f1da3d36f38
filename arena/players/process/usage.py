"""How long a bot's processes have run, and how long they have waited for a core."""

import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_RESCAN_SECONDS = 2  # Finding a process's descendants reads all of /proc.


class Usage(NamedTuple):
    """Totals in seconds. Both stay at zero where there is no /proc to read them from."""

    ran: float = 0
    waited: float = 0
    waiting: float = 0  # The most that a thread may have been waiting, which Linux counts later.


class _Thread(NamedTuple):
    """One thread's totals at the last reading, in nanoseconds."""

    ran: int
    waited: int
    ran_after: float  # It last had a core at this time or later.


class Meter:
    """Reads Linux's scheduler statistics for a process and its descendants.

    The reader's own wait for a core counts as theirs, since it delays seeing their answer.
    """

    def __init__(self, pid: int) -> None:
        self._root = pid
        self._pids = [pid]
        self._scanned_at = -float("inf")
        self._read_at = time.monotonic()
        self._threads: dict[str, _Thread] = {}
        self._readers: dict[int, int] = {}
        self._ran = self._waited = 0

    def read(self, *, thorough: bool) -> Usage:
        """Only a `thorough` reading has `waiting`, and is sure to see the newest processes."""
        now, waiting = time.monotonic(), 0.0
        if thorough or now > self._scanned_at + _RESCAN_SECONDS:
            self._scan()
        threads = {}
        for task in (task for pid in self._pids for task in _tasks(pid)):
            with suppress(OSError, ValueError):  # It has just ended.
                ran, waited = _statistics(task)
                old = self._threads.get(task.name, _Thread(0, 0, self._read_at))
                is_runnable = thorough and _is_runnable(task)
                since = old.ran_after if ran == old.ran and is_runnable else self._read_at
                threads[task.name] = _Thread(ran, waited, since)
                self._ran += ran - old.ran
                self._waited += waited - old.waited
                waiting = max(waiting, now - since if is_runnable else 0)
        with suppress(OSError, ValueError):
            reader, (_, waited) = threading.get_native_id(), _statistics(Path("/proc/thread-self"))
            self._waited += waited - self._readers.get(reader, waited)
            self._readers[reader] = waited
        self._threads, self._read_at = threads, now
        return Usage(self._ran / 1e9, self._waited / 1e9, waiting)

    def count_tasks(self) -> int:
        """How many processes and threads there are."""
        self._scan()
        return sum(len(_tasks(pid)) for pid in self._pids)

    def _scan(self) -> None:
        import psutil

        with suppress(psutil.Error):
            descendants = psutil.Process(self._root).children(recursive=True)
            self._pids = [self._root, *(process.pid for process in descendants)]
        self._scanned_at = time.monotonic()


def _tasks(pid: int) -> list[Path]:
    try:
        return list(Path(f"/proc/{pid}/task").iterdir())
    except OSError:
        return []


def _statistics(task: Path) -> tuple[int, int]:
    """Nanoseconds on a core, and in the queue for one."""
    ran, waited, _ = (task / "schedstat").read_bytes().split()
    return int(ran), int(waited)


def _is_runnable(task: Path) -> bool:
    return (task / "stat").read_bytes().rpartition(b") ")[2].startswith(b"R")
