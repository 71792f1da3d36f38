"""A versioned JSON file that several programs may change at once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from arena.game import BadInput, validation_problem
from arena.storage.directories import short_path
from arena.storage.files import locked, read_text, write_atomically
from arena.storage.versions import Versioned, decode_versioned

FORMAT = 1
_MEGABYTES = 4


_Content = TypeVar("_Content", bound=Versioned)


class JsonFile(Generic[_Content]):
    """Holds a file's content as `value`, which is `blank` until something is saved.

    If the file cannot be used, it is left alone, `report` is called with the reason, and changes
    are kept only in memory. With no path, they are always kept only in memory.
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
            # The lock is a file of its own, since each write replaces the one at `path`.
            with self._reporting(path), locked(path.with_name(f".{path.name}.lock"), wait=True):
                self._read(path)
                edited = edit(self.value)
                if edited != self.value:
                    write_atomically(path, msgspec.json.format(msgspec.json.encode(edited)) + b"\n")
                self.value = edited
                return
        self.value = edit(self.value)

    def _read(self, path: Path) -> None:
        if path.exists():
            text = read_text(path, _MEGABYTES)
            self.value = decode_versioned(short_path(path), text, type(self.value), FORMAT)

    @contextmanager
    def _reporting(self, path: Path) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self._give_up(str(error))
        except OSError as error:
            self._give_up(f"{short_path(path)} cannot be used ({error.strerror})")
        except (msgspec.DecodeError, RecursionError) as error:
            cause = (
                validation_problem(error)
                if isinstance(error, msgspec.ValidationError)
                else "not JSON"
            )
            self._give_up(f"{short_path(path)} is damaged ({cause}); mend or delete it")

    def _give_up(self, problem: str) -> None:
        self._path = None
        self._report(f"{problem}. It is left as it is, and nothing is saved in it.")
