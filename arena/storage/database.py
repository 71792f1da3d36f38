"""Open a versioned SQLite file, with a lock and private permissions, and never damage it."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from arena.game import BadInput
from arena.storage.files import locked
from arena.storage.overwriting import check_private_place
from arena.storage.versions import check_version

Migration = str | Callable[[sqlite3.Connection], None]
"""SQL, or a function that neither commits nor runs a script. Each is one transaction."""

_PERMISSIONS = "check its permissions"
_DISK = "the disk is full or failing, or a limit on file size is set"
_BUSY = "another program is holding it; try again"
# The failures that say nothing about the file's content.
_CAUSES = {
    sqlite3.SQLITE_CANTOPEN: _PERMISSIONS,
    sqlite3.SQLITE_READONLY: _PERMISSIONS,
    sqlite3.SQLITE_PERM: _PERMISSIONS,
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: _DISK,
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_LOCKED: _BUSY,
    sqlite3.SQLITE_PROTOCOL: _BUSY,
}


class DatabaseFormat(NamedTuple):
    """A kind of SQLite file. A new one gets `schema`, which is version 1, and every migration."""

    filename: str
    holds: str  # What messages call its content, such as "server data".
    application_id: int
    schema: str
    migrations: tuple[Migration, ...] = ()  # To version 2, to version 3, and so on.
    page_bytes: int = 4096

    @property
    def version(self) -> int:
        return 1 + len(self.migrations)


class InUse(BadInput):
    """Another process holds the directory's lock."""


@contextmanager
def reading(directory: Path, form: DatabaseFormat) -> Iterator[sqlite3.Connection | None]:
    """Yield a read-only connection to a checked file of this format, or None if it has no data.

    A file of an older version is left as it is, and a migrated copy is read instead. Damage that is
    found while the caller reads also raises `BadInput`.
    """
    path = directory / form.filename
    if not os.path.isfile(path) or path.stat().st_size == 0:
        yield None
        return
    try:
        with closing(_connect_read_only(path)) as database:
            if not _holds_data(database, path, form):
                yield None
            elif _version(database) == form.version:
                yield database
            else:
                with closing(sqlite3.connect("")) as copy:  # A temporary file.
                    database.backup(copy)
                    _migrate(copy, form)
                    yield copy
    except sqlite3.DatabaseError as error:
        if _outside_cause(error):
            raise cannot("read", path, error) from None
        raise damaged(path, error) from None


@contextmanager
def sole_use(directory: Path, form: DatabaseFormat) -> Iterator[None]:
    """Make `directory` and hold its lock. Raises `InUse` if another process does."""
    check_private_place(directory)
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(directory / f"{form.filename}.lock", wait=False))
        except BlockingIOError:
            raise InUse(
                f"another arena is using the {form.holds} in {directory}; "
                "stop it, or choose another directory"
            ) from None
        except OSError as error:
            cause = (
                "it is not a directory" if isinstance(error, FileExistsError) else error.strerror
            )
            raise BadInput(f"cannot keep {form.holds} in {directory}: {cause}") from None
        yield


def writing(directory: Path | None, form: DatabaseFormat) -> sqlite3.Connection:
    """Return a connection for writing, to a database in memory if `directory` is None.

    Check the file with `reading` first. A file of an older version is migrated. A commit survives a
    killed process. A power cut may lose the last few commits, but does not corrupt the file.
    """
    path = directory / form.filename if directory else None
    try:
        if path:
            os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))  # The WAL copies this mode.
        database = sqlite3.connect(path or ":memory:")
        database.execute(f"PRAGMA page_size = {form.page_bytes}")  # Only a new file heeds this.
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        # On macOS, a plain fsync does not make the drive flush its cache.
        database.execute("PRAGMA checkpoint_fullfsync = ON")
        _migrate(database, form)
    except (OSError, sqlite3.Error) as error:
        raise cannot("write", path, error) from None
    return database


def cannot(verb: str, path: Path | None, error: Exception) -> BadInput:
    """Return the error for a failure, such as a full disk, that is not the file's fault."""
    cause = _outside_cause(error)
    return BadInput(f"cannot {verb} {path}: {error}" + (f"; {cause}" if cause else ""))


def damaged(path: Path, cause: object) -> BadInput:
    return BadInput(
        f"{path} is damaged ({cause}) and was left untouched; restore a copy, or move it away"
    )


def _outside_cause(error: Exception) -> str | None:
    return _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


def _connect_read_only(path: Path) -> sqlite3.Connection:
    # A reader normally creates the WAL's index beside the file, which fails in a read-only folder.
    # If there is no WAL, opening the file as immutable avoids that.
    path = path.resolve()
    frozen = not os.access(path.parent, os.W_OK, effective_ids=True)
    mode = "immutable=1" if frozen and not os.path.isfile(f"{path}-wal") else "mode=ro"
    return sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)


def _holds_data(database: sqlite3.Connection, path: Path, form: DatabaseFormat) -> bool:
    if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        return False
    if _pragma(database, "application_id") != form.application_id:
        raise BadInput(f"{path} does not hold {form.holds}; choose another directory")
    check_version(path, _version(database), form.version)
    if (verdict := _pragma(database, "quick_check(1)")) != "ok":
        raise damaged(path, str(verdict).splitlines()[-1])
    return True


def _migrate(database: sqlite3.Connection, form: DatabaseFormat) -> None:
    steps = f"{form.schema}; PRAGMA application_id = {form.application_id}", *form.migrations
    found = _version(database)
    for version, step in enumerate(steps[found:], found + 1):
        with database:
            if isinstance(step, str):
                database.executescript(f"BEGIN; {step}")
            else:
                database.execute("BEGIN")
                step(database)
            database.execute(f"PRAGMA user_version = {version}")


def _version(database: sqlite3.Connection) -> int:
    return int(_pragma(database, "user_version"))


def _pragma(database: sqlite3.Connection, name: str) -> int | str:
    value: int | str = database.execute(f"PRAGMA {name}").fetchone()[0]
    return value
