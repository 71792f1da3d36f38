"""Opening a database: its version, its migrations, and what is blamed when that fails."""

import os
import resource
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from arena.game import BadInput
from arena.storage import DatabaseFormat, reading, writing

FIRST = DatabaseFormat("notes.sqlite", "notes", 7, "CREATE TABLE notes (text TEXT)")
NOBODY = 65534


def shout(database):
    database.execute("UPDATE notes SET text = upper(text)")


THIRD = FIRST._replace(migrations=("ALTER TABLE notes ADD stars INTEGER DEFAULT 3", shout))


def store(folder):
    with closing(writing(folder, FIRST)) as database, database:
        database.execute("INSERT INTO notes VALUES ('hello')")
    return folder / FIRST.filename


def notes(folder, form):
    with reading(folder, form) as database:
        return database.execute("SELECT * FROM notes").fetchall()


def test_an_older_file_is_read_as_the_newest_and_left_as_it_is(tmp_path):
    path = store(tmp_path)
    before = path.read_bytes()
    assert notes(tmp_path, THIRD) == [("HELLO", 3)]
    assert path.read_bytes() == before


def test_writing_migrates_an_older_file_which_an_older_arena_then_refuses(tmp_path):
    store(tmp_path)
    writing(tmp_path, THIRD).close()
    assert notes(tmp_path, THIRD) == [("HELLO", 3)]
    with pytest.raises(BadInput, match="format 3, which is newer than this arena's 1"):
        notes(tmp_path, FIRST)


@pytest.mark.parametrize(
    "step",
    ["DELETE FROM notes; nonsense", lambda db: (shout(db), db.execute("nonsense"))],
    ids=["script", "function"],
)
def test_a_migration_that_fails_changes_nothing(tmp_path, step):
    store(tmp_path)
    with pytest.raises(BadInput, match="cannot write"):
        writing(tmp_path, FIRST._replace(migrations=(step,)))
    assert notes(tmp_path, FIRST) == [("hello",)]


def test_a_version_below_the_first_is_not_called_newer(tmp_path):
    with closing(sqlite3.connect(store(tmp_path))) as database:
        database.execute("PRAGMA user_version = 0")
    with pytest.raises(BadInput, match="format 0, which no arena has written"):
        notes(tmp_path, FIRST)


@contextmanager
def unprivileged():
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


def test_a_file_in_a_read_only_folder_is_read():
    with tempfile.TemporaryDirectory() as name:
        store(Path(name)).chmod(0o444)
        Path(name).chmod(0o555)
        with unprivileged():
            assert notes(Path(name), FIRST) == [("hello",)]


@pytest.mark.slow
@pytest.mark.parametrize("command", [("report", "data"), ("serve", "--port", 0, "--data", "data")])
def test_a_failing_disk_is_not_called_damage(programs, command):
    programs.run("tournament", "random", "--boards", 1, "--out", "data")
    server, _ = programs.serve()
    server.terminate()
    server.wait()
    run = programs.start(
        *command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
    )
    _, err = run.communicate()
    assert (run.returncode, "the disk is full or failing" in err) == (2, True)
    assert "damaged" not in err
