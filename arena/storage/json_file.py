"""A versioned JSON file that several programs may change at once."""

import fcntl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from arena.game import explain
from arena.storage.directories import short_path
from arena.storage.file_writing import write_atomically

FORMAT = 1


class Versioned(msgspec.Struct, frozen=True):
    format: int


_Content = TypeVar("_Content", bound=Versioned)


class _Unusable(Exception):
    """The text says what is wrong with the file."""


class JsonFile(Generic[_Content]):
    """A file that cannot be used is left alone: `report` hears why, and changes stay in memory.

    With no path, they always do.
    """

    def __init__(self, path: Path | None, blank: _Content, report: Callable[[str], None]) -> None:
        self.value = blank
        self._path = path
        self._report = report
        if path:
            with self._reporting(path):
                self._read(path)

    def change(self, edit: Callable[[_Content], _Content]) -> None:
        """Edit what the file holds now, so that another program's changes are kept."""
        if path := self._path:
            with self._reporting(path), _locked(path):
                self._read(path)
                edited = edit(self.value)
                if edited != self.value:
                    write_atomically(path, msgspec.json.format(msgspec.json.encode(edited)) + b"\n")
                self.value = edited
                return
        self.value = edit(self.value)

    def _read(self, path: Path) -> None:
        if not path.exists():
            return
        try:
            text = path.read_text(encoding="utf-8-sig")
            version = msgspec.json.decode(text, type=Versioned).format
            if version > FORMAT:
                raise _Unusable(f"has format {version}, so a newer arena wrote it; upgrade")
            self.value = msgspec.json.decode(text, type=type(self.value))
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            cause = explain(error) if isinstance(error, msgspec.ValidationError) else "not JSON"
            raise _Unusable(f"is damaged ({cause}); mend or delete it") from None

    @contextmanager
    def _reporting(self, path: Path) -> Iterator[None]:
        try:
            yield
        except (_Unusable, OSError) as error:
            problem = f"cannot be used ({error.strerror})" if isinstance(error, OSError) else error
            self._path = None
            self._report(
                f"{short_path(path)} {problem}. It is left as it is, and nothing is saved in it."
            )


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The lock is a file of its own, since each write replaces the one at `path`."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with path.with_name(f".{path.name}.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
