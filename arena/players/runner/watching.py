"""Tell the arena which files this process imports, reads and writes, as it opens them."""

from __future__ import annotations

import json
import os
import stat
import sys
import time
from contextlib import suppress
from importlib.util import source_from_cache
from math import inf
from typing import Any

_STANDARD_LIBRARY = os.path.dirname(os.__file__) + "/"  # noqa: PTH120
_NOT_FILES = "/dev/", "/proc/", "/sys/"
_LAUNCHES = {"subprocess.Popen", "os.system", "os.posix_spawn"}
_FILE_CLOCK_LAG = 10_000_000  # In nanoseconds. A file's time may be a tick behind the clock.
_MOST_REMEMBERED = 10_000


class Watcher:
    """Writes `[access, path, stamp]` to `pipe` for each file, and again if the file has changed.

    The access is `read`, `write`, or `answer` for a file that a program which the bot started
    seems to have written during this turn. The stamp is the size and the time of the last change
    of a file that is read, or null if it is missing.
    """

    def __init__(self, pipe: int) -> None:
        self._pipe = pipe
        self._told: set[Any] = set()
        self._launched_at = inf  # When this turn first had another program running.
        sys.addaudithook(self._hear)

    def begin_turn(self) -> None:
        self._launched_at = _file_clock() if _has_a_child() else inf
        if len(self._told) > _MOST_REMEMBERED:
            self._told.clear()

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _ACCESSES:
            with suppress(OSError, TypeError, ValueError):  # The bot's own call reports it.
                for access, file in _ACCESSES[event](*arguments):
                    if path := _path_that_counts(file):
                        self._note(access, path)
        elif event in _LAUNCHES:
            self._launched_at = min(self._launched_at, _file_clock())

    def _note(self, access: str, path: str) -> None:
        stamp = _stamp(path) if access == "read" else None
        if stamp and stamp[1] >= self._launched_at:
            self._tell(("answer", path, None))
        if stamp or not os.path.isdir(path):
            self._tell((access, path, stamp))

    def _tell(self, sighting: tuple[str, str, Any]) -> None:
        if sighting not in self._told:
            self._told.add(sighting)
            os.write(self._pipe, json.dumps(sighting).encode() + b"\n")


def _file_clock() -> int:
    return time.time_ns() - _FILE_CLOCK_LAG


def _has_a_child() -> bool:
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except (ChildProcessError, AttributeError):  # macOS has `waitid` only from Python 3.13.
        return False
    return True


def _opening(file: Any, mode: Any, flags: int) -> list[tuple[str, Any]]:
    purpose = flags & os.O_ACCMODE
    accesses = [] if purpose == os.O_WRONLY else [("read", file)]
    return accesses if purpose == os.O_RDONLY else [*accesses, ("write", file)]


def _changing(files: list[Any], folders: tuple[int, ...]) -> list[tuple[str, Any]]:
    """Return a write for each file, unless its name is relative to an open folder's descriptor."""
    return [("write", file) for file in files if max(folders) < 0]


# For each of Python's audit events, the files that it reads and writes.
_ACCESSES: dict[str, Any] = {
    "open": _opening,
    "import": lambda module, compiled_file, *_: [("read", compiled_file)],
    "ctypes.dlopen": lambda library: [("read", library)],
    "os.rename": lambda old, new, *folders: _changing([old, new], folders),
    "os.remove": lambda file, *folders: _changing([file], folders),
}


def _path_that_counts(file: Any) -> str | None:
    """Return the absolute path, or for cached bytecode that of its source."""
    if file is None or isinstance(file, int):
        return None
    path = os.path.join(os.getcwd(), os.fsdecode(file))  # noqa: PTH109, PTH118
    is_standard = path.startswith(_STANDARD_LIBRARY) and "-packages/" not in path
    if is_standard or path.startswith(_NOT_FILES):
        return None
    if "/__pycache__/" in path:
        return source_from_cache(path) if path.endswith(".pyc") else None
    return path


def _stamp(path: str) -> tuple[int, int] | None:
    with suppress(OSError):
        found = os.stat(path)  # noqa: PTH116
        if stat.S_ISREG(found.st_mode):
            return found.st_size, found.st_ctime_ns
    return None
