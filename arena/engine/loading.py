"""Compile the engine once, and load it from the user's cache after that."""

import logging
import shutil
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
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
_UNCOMPILED = "NUMBA_DISABLE_JIT is set, so play-outs will be dozens of times slower."


class EntryPoints(NamedTuple):
    """The compiled forms of the entry points in `playing.py`."""

    survey: Callable[..., int]
    play: Callable[..., int]


_loaded: list[EntryPoints] = []
_loading = threading.Lock()


def load(note: Note | None = None) -> EntryPoints:
    """Return the compiled engine.

    If that means a wait, `note` is called with the reason. By default it is logged as a warning,
    which reaches standard error unless a program, such as the terminal client, shows it otherwise.
    """
    with _loading:
        if not _loaded:
            _loaded.append(_load(note or logging.getLogger(__name__).warning))
    return _loaded[0]


def cache_folder() -> Path:
    """Return the folder for this engine's compiled code.

    Numba does not notice a change in a function that another file calls, nor in a constant. So the
    folder is named after a hash of all the engine's source.
    """
    name = f"{_digest(Path(__file__).parent.glob('*.py')).hex()[:16]}-{numba.__version__}"
    return Path(numba.config.CACHE_DIR or cache_directory(), "engine", name)


def _load(note: Note) -> EntryPoints:
    if numba.config.DISABLE_JIT:
        note(_UNCOMPILED)
        # The random number generator overflows on purpose.
        return EntryPoints(playing.survey, np.errstate(over="ignore")(playing.play))
    folder = cache_folder()
    try:
        try:
            with locked(folder / "lock", wait=False):
                return _load_cached(folder, note)
        except BlockingIOError:
            if not (folder / "checksum").exists():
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
    code, checksum = folder / "code", folder / "checksum"
    # Numba runs whatever it finds in its cache, so damaged machine code would crash the process.
    if not checksum.exists() or checksum.read_bytes() != _digest(code.rglob("*.nb?")):
        with suppress(FileNotFoundError):
            shutil.rmtree(code)
    announce = cache(lambda: note(_COMPILING))  # Loading from the cache starts no compilation.
    with event.install_listener("numba:compile", _OnStart(announce)):
        entry_points = _compile(_cached_in(code))
    checksum.write_bytes(_digest(code.rglob("*.nb?")))
    return entry_points


def _digest(files: Iterable[Path]) -> bytes:
    return sha256(b"\0".join(path.read_bytes() for path in sorted(files))).digest()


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
        with _ctrl_c_between_passes():
            dispatcher.compile(tuple(map(numba.typeof, arguments)))
        dispatcher.disable_compile()
    return EntryPoints(*dispatchers)


@contextmanager
def _ctrl_c_between_passes() -> Iterator[None]:
    """Hold back a Ctrl-C until the compiler starts its next pass, or ends.

    Within a pass, LLVM calls back into Python, and an exception that is raised there is lost.
    """
    if threading.current_thread() is not threading.main_thread():  # Only that one gets signals.
        yield
        return
    held: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: held.append(number))

    def deliver() -> None:
        if held:
            signal.signal(signal.SIGINT, handler)
            held.clear()
            signal.raise_signal(signal.SIGINT)

    try:
        with event.install_listener("numba:run_pass", _OnStart(deliver)):
            yield
    finally:
        signal.signal(signal.SIGINT, handler)
        deliver()


class _OnStart(event.Listener):  # type: ignore[misc]
    """Calls a function at the start of each of Numba's events of one kind."""

    def __init__(self, call: Callable[[], object]) -> None:
        self._call = call

    def on_start(self, _: object) -> None:
        self._call()

    def on_end(self, _: object) -> None:
        pass
