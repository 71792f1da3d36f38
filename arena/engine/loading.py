"""Compile the engine once, and load it from the user's cache after that."""

import shutil
import sys
import threading
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from pickle import UnpicklingError
from tempfile import TemporaryFile
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.core import event

from arena.engine import playing
from arena.engine.compiling import entry_point
from arena.storage import cache_directory, locked, short_path

Note = Callable[[str], object]

_COMPILING = "Compiling the engine. This takes about half a minute, and is done only once."
_WAITING = "Waiting for another program to finish compiling the engine."


class EntryPoints(NamedTuple):
    """The compiled forms of the entry points in `playing.py`."""

    survey: Callable[..., int]
    play: Callable[..., int]


_loaded: list[EntryPoints] = []
_loading = threading.Lock()


def _to_standard_error(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def load(note: Note | None = None) -> EntryPoints:
    """Return the compiled engine.

    If that means a wait, `note` is called with the reason, which by default goes to standard error.
    """
    with _loading:
        if not _loaded:
            _loaded.append(_load(note or _to_standard_error))
    return _loaded[0]


def cache_folder() -> Path:
    """Return the folder for this engine's compiled code.

    Numba does not notice a change in a function that another file calls, nor in a constant. So the
    folder is named after a hash of all the engine's source.
    """
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    digest = sha256(b"\0".join([numba.__version__.encode(), *sources])).hexdigest()
    return Path(numba.config.CACHE_DIR or cache_directory(), "engine", digest[:16])


def _load(note: Note) -> EntryPoints:
    folder = cache_folder()
    try:
        try:
            with locked(folder / "lock", wait=False):
                return _load_cached(folder, note)
        except BlockingIOError:
            if not (folder / "compiled").exists():
                note(_WAITING)
            with locked(folder / "lock", wait=True):
                return _load_cached(folder, note)
    except OSError as error:
        note(
            f"Compiling the engine. It cannot be kept in {short_path(folder)} ({error.strerror}), "
            "so this is done on every run. Set NUMBA_CACHE_DIR to a folder that you can write to."
        )
        return _compile(_dispatchers(cache=False))


def _load_cached(folder: Path, note: Note) -> EntryPoints:
    # Fail now if the folder is read-only. Numba would silently fall back on another folder, which
    # is not named after the source's hash and so could hold stale code.
    TemporaryFile(dir=folder).close()
    with event.install_listener("numba:compile", _Announcer(note)):
        try:
            code = _compile(_cached_in(folder / "code"))
        except (EOFError, UnpicklingError):  # A file in the cache is damaged.
            shutil.rmtree(folder / "code")
            code = _compile(_cached_in(folder / "code"))
    (folder / "compiled").touch()
    return code


def _cached_in(folder: Path) -> list[Any]:
    """Return dispatchers that keep their compiled code in `folder`.

    Numba reads its cache setting when a dispatcher is made. The setting is restored afterwards, so
    that the user's own Numba functions are not affected.
    """
    setting, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return _dispatchers(cache=True)
    finally:
        numba.config.CACHE_DIR = setting


def _dispatchers(*, cache: bool) -> list[Any]:
    return [entry_point(function, cache=cache) for function in (playing.survey, playing.play)]


def _compile(dispatchers: list[Any]) -> EntryPoints:
    """Compile or load the entry points for the types that `root.py` passes, and for no others."""
    workspace = playing.new_workspace(stride=3, size=9, root_nodes=4, nodes=4)
    examples = (
        (workspace.root, workspace.root_counter),
        (workspace, workspace.inland, 0, 0, 0, np.zeros(1)),
    )
    for dispatcher, arguments in zip(dispatchers, examples, strict=True):
        dispatcher.compile(tuple(map(numba.typeof, arguments)))
        dispatcher.disable_compile()
    return EntryPoints(*dispatchers)


class _Announcer(event.Listener):  # type: ignore[misc]
    """Calls `note` once, when Numba starts to compile. Loading from the cache does not call it."""

    def __init__(self, note: Note) -> None:
        self._note: Note | None = note

    def on_start(self, _: object) -> None:
        if self._note:
            self._note(_COMPILING)
        self._note = None

    def on_end(self, _: object) -> None:
        pass
