"""Open a versioned SQLite file safely: alone, privately, and never one that we might damage."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from arena.game import BadInput

_OUT_OF_REACH = sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM


class DatabaseFormat(NamedTuple):
    filename: str
    holds: str  # For messages: "server data".
    application_id: int
    version: int
    schema: str
    page_bytes: int = 4096


@contextmanager
def reading(directory: Path, form: DatabaseFormat) -> Iterator[sqlite3.Connection | None]:
    """A read-only connection to a sound file of this format, or None if nothing is stored yet.

    Damage that turns up while the caller reads is reported in the same way.
    """
    path = directory / form.filename
    if not os.path.isfile(path) or path.stat().st_size == 0:
        yield None
        return
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            yield database if _holds_data(database, path, form) else None
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _OUT_OF_REACH:
            raise BadInput(f"cannot read {path}: {error}; check its permissions") from None
        raise damaged(path, error) from None


@contextmanager
def sole_use(directory: Path, form: DatabaseFormat) -> Iterator[None]:
    """Make `directory` and hold its lock. The system drops the lock if the process is killed."""
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = os.open(directory / f"{form.filename}.lock", os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        problem = "it is not a directory" if isinstance(error, FileExistsError) else error.strerror
        raise BadInput(f"cannot keep {form.holds} in {directory}: {problem}") from None
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InUse(
                f"another arena is using the {form.holds} in {directory}; "
                "stop it, or choose another directory"
            ) from None
        yield
    finally:
        os.close(lock)


class InUse(BadInput):
    """Another process holds the directory's lock."""


def writing(directory: Path | None, form: DatabaseFormat) -> sqlite3.Connection:
    """A connection to a file that `reading` has passed, or with no directory to one in memory.

    A commit survives a killed process. A power cut may lose the last few, but breaks nothing.
    """
    path = directory / form.filename if directory else None
    try:
        if path:
            os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))  # The WAL copies this mode.
        database = sqlite3.connect(path or ":memory:")
        database.execute(f"PRAGMA page_size = {form.page_bytes}")  # Only a new file heeds this.
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        if _pragma(database, "user_version") == 0:
            database.executescript(
                f"BEGIN; {form.schema}; PRAGMA application_id = {form.application_id};"
                f"PRAGMA user_version = {form.version}; COMMIT"
            )
    except (OSError, sqlite3.Error) as error:
        raise BadInput(f"cannot write {path}: {error}") from None
    return database


def damaged(path: Path, cause: object) -> BadInput:
    return BadInput(
        f"{path} is damaged ({cause}) and was left untouched; restore a copy, or move it away"
    )


def _holds_data(database: sqlite3.Connection, path: Path, form: DatabaseFormat) -> bool:
    if not database.execute("SELECT 1 FROM sqlite_schema").fetchone():
        return False
    if _pragma(database, "application_id") != form.application_id:
        raise BadInput(f"{path} does not hold {form.holds}; choose another directory")
    version = _pragma(database, "user_version")
    if version != form.version:
        raise BadInput(
            f"{path} has format {version}, which is newer than this arena's {form.version}; "
            "upgrade the arena"
        )
    if (verdict := _pragma(database, "quick_check(1)")) != "ok":
        raise damaged(path, str(verdict).splitlines()[-1])
    return True


def _pragma(database: sqlite3.Connection, name: str) -> object:
    return database.execute(f"PRAGMA {name}").fetchone()[0]
