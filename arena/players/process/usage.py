"""How long a bot's processes have run, and how long they have waited for a core."""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_RESCAN_SECONDS = 2  # Finding a process's descendants reads all of /proc.
_TICKS_A_SECOND = os.sysconf("SC_CLK_TCK")
_IDLE_POLICY = 5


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


class _Status(NamedTuple):
    """What a `stat` file in /proc says of a process or a thread."""

    is_runnable: bool
    ticks: int  # Its CPU time, with that of its ended threads and the children that it reaped.
    niceness: int  # The idle policy counts as one step beyond the nicest.


class Meter:
    """Reads Linux's scheduler statistics for a process and its descendants.

    The reader's own wait for a core counts as theirs, since it delays seeing their answer. A thread
    that has lowered its own priority chose to wait, and that does not count.

    A child that nobody waits for leaves no trace of its CPU time. So a `strict` meter counts no
    waiting between two readings that find different processes: it may have been for such a child.
    """

    def __init__(self, pid: int, *, strict: bool = False) -> None:
        self._root = pid
        self._strict = strict
        self._pids = self._pids_read = [pid]
        self._scanned_at = -float("inf")
        self._read_at = time.monotonic()
        self._threads: dict[str, _Thread] = {}
        self._readers: dict[int, int] = {}
        self._ran = self._waited = self._ticks = 0
        self._niceness = _status(Path("/proc/thread-self")).niceness

    def read(self, *, thorough: bool) -> Usage:
        """Return the usage so far.

        Only a `thorough` reading has `waiting` and the newest processes.
        """
        now = time.monotonic()
        if thorough or now > self._scanned_at + _RESCAN_SECONDS:
            self._scan()
        waited, waiting = self._read_threads(now)
        waited += self._read_own_wait()
        if self._strict and set(self._pids) != set(self._pids_read):
            waited, waiting = 0, 0.0
        self._waited += waited
        # Parents come first, so a child that is reaped meanwhile is not counted twice.
        ticks = sum(_status(Path(f"/proc/{pid}")).ticks for pid in self._pids)
        self._ticks = max(self._ticks, ticks)
        self._pids_read, self._read_at = self._pids, now
        ran = max(self._ran / 1e9, self._ticks / _TICKS_A_SECOND)  # Each misses what the other has.
        return Usage(ran, self._waited / 1e9, waiting if thorough else 0)

    def _read_threads(self, now: float) -> tuple[int, float]:
        """Return the nanoseconds waited since the last reading, and the longest wait under way."""
        threads, waited_since, waiting = {}, 0, 0.0
        for task in (task for pid in self._pids for task in _tasks(pid)):
            with suppress(OSError, ValueError):  # It has just ended.
                (ran, waited), status = _statistics(task), _status(task)
                old = self._threads.get(task.name, _Thread(0, 0, self._read_at))
                since = old.ran_after if ran == old.ran and status.is_runnable else self._read_at
                threads[task.name] = _Thread(ran, waited, since)
                self._ran += ran - old.ran
                if status.niceness <= self._niceness:
                    waited_since += waited - old.waited
                    waiting = max(waiting, now - since if status.is_runnable else 0)
        self._threads = threads
        return waited_since, waiting

    def _read_own_wait(self) -> int:
        with suppress(OSError, ValueError):
            reader, (_, waited) = threading.get_native_id(), _statistics(Path("/proc/thread-self"))
            before, self._readers[reader] = self._readers.get(reader, waited), waited
            return waited - before
        return 0

    def count_tasks(self) -> int:
        """Count the processes and threads."""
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
    """Return the nanoseconds spent on a core, and in the queue for one."""
    ran, waited, _ = (task / "schedstat").read_bytes().split()
    return int(ran), int(waited)


def _status(place: Path) -> _Status:
    try:
        fields = (place / "stat").read_bytes().rpartition(b") ")[2].split()
        is_idle = int(fields[38]) == _IDLE_POLICY
    except (OSError, IndexError):
        return _Status(is_runnable=False, ticks=0, niceness=0)
    return _Status(
        is_runnable=fields[0] == b"R",
        ticks=sum(map(int, fields[11:15])),
        niceness=20 if is_idle else int(fields[16]),
    )
