"""Tell the arena which files this process imports, reads and writes, as it opens them."""

from __future__ import annotations

import json
import os
import stat
import sys
from contextlib import suppress
from importlib.util import source_from_cache
from typing import Any

_STANDARD_LIBRARY = os.path.dirname(os.__file__) + "/"  # noqa: PTH120
_NOT_FILES = "/dev/", "/proc/", "/sys/"


def watch(pipe: int) -> None:
    """Write `[access, path, stamp]` to `pipe` for each file, and again if the file has changed.

    The access is `read` or `write`. The stamp is the size and the time of the last change of a file
    that is read, or null if it is missing.
    """
    told: set[Any] = set()

    def tell(access: str, file: Any) -> None:
        if (path := _path_that_counts(file)) is None:
            return
        sighting = access, path, _stamp(path) if access == "read" else None
        if sighting not in told:
            told.add(sighting)
            os.write(pipe, json.dumps(sighting).encode() + b"\n")

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _ACCESSES:
            with suppress(OSError, TypeError, ValueError):  # The bot's own call reports it.
                for access, file in _ACCESSES[event](*arguments):
                    tell(access, file)

    sys.addaudithook(hook)


def _opening(file: Any, mode: Any, flags: int) -> list[tuple[str, Any]]:
    purpose = flags & os.O_ACCMODE
    accesses = [] if purpose == os.O_WRONLY else [("read", file)]
    return accesses if purpose == os.O_RDONLY else [*accesses, ("write", file)]


# For each of Python's audit events, the files that it reads and writes.
_ACCESSES: dict[str, Any] = {
    "open": _opening,
    "import": lambda module, compiled_file, *_: [("read", compiled_file)],
    "ctypes.dlopen": lambda library: [("read", library)],
    "os.rename": lambda old, new, *_: [("write", old), ("write", new)],
    "os.remove": lambda file, *_: [("write", file)],
}


def _path_that_counts(file: Any) -> str | None:
    """The absolute path, or for cached bytecode that of its source."""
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
