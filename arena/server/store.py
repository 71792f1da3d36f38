"""A server's rooms, running games and records in SQLite."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from msgspec import MsgspecError, json

from arena.game import Mark, Move, Record
from arena.protocol import Limits
from arena.referee import NewRace, RoomClosed, Save, SavedMark, SavedRoom, WholeRoom, restore
from arena.storage import DatabaseFormat, damaged, reading, sole_use, writing

SERVER_DATA = DatabaseFormat(
    filename="arena.sqlite",
    holds="server data",
    application_id=0x4D534153,
    schema="""
        CREATE TABLE rooms (code TEXT PRIMARY KEY, room TEXT NOT NULL);
        CREATE TABLE moves (
            code TEXT, clock REAL, number INTEGER, move TEXT NOT NULL,
            PRIMARY KEY (code, number)) WITHOUT ROWID;
        CREATE TABLE marks (
            code TEXT, player TEXT, x INTEGER, y INTEGER, mark TEXT NOT NULL,
            PRIMARY KEY (code, player, x, y)) WITHOUT ROWID;
        CREATE TABLE records (
            code TEXT, race INTEGER, ended REAL NOT NULL, record TEXT NOT NULL,
            UNIQUE (code, race));
        CREATE TABLE uptime (clock REAL NOT NULL);
        INSERT INTO uptime VALUES (0)
    """,
    page_bytes=1024,  # Each move's commit writes a whole page.
)


class RoomStore:
    """Times called `clock` are the seconds that a server has run on this data, in all."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def save(self, code: str, saves: Sequence[Save], clock: float) -> None:
        """Store all of `saves` or, raising `sqlite3.Error`, none."""
        with self._database:
            for save in saves:
                self._write(code, save, clock)

    def note_clock(self, clock: float) -> None:
        with self._database:
            self._note_clock(clock)

    def prune(self, seconds: float, keep: int) -> None:
        """Drop the records that are older than `seconds`, or not among the newest `keep`."""
        with self._database:
            self._database.execute(
                "DELETE FROM records "
                "WHERE ended < ? OR rowid <= (SELECT max(rowid) FROM records) - ?",
                (time.time() - seconds, keep),
            )

    def clock(self) -> float:
        query = "SELECT max(clock) FROM (SELECT clock FROM uptime UNION SELECT clock FROM moves)"
        return float(self._database.execute(query).fetchone()[0])

    def rooms(self) -> dict[str, WholeRoom]:
        codes = [code for (code,) in self._database.execute("SELECT code FROM rooms")]
        return {code: room for code in codes if (room := self.room(code))}

    def room(self, code: str) -> WholeRoom | None:
        run = self._database.execute
        row = run("SELECT room FROM rooms WHERE code = ?", (code,)).fetchone()
        if row is None:
            return None
        moves = run("SELECT move FROM moves WHERE code = ? ORDER BY number", (code,))
        marks = run("SELECT player, x, y, mark FROM marks WHERE code = ?", (code,))
        return WholeRoom(
            json.decode(row[0], type=SavedRoom),
            [json.decode(move, type=Move) for (move,) in moves],
            [SavedMark(player, (x, y), Mark(mark)) for player, x, y, mark in marks],
        )

    def record(self, code: str | None, race: int | None) -> Record | None:
        """The newest record of that room and race. None matches any."""
        wanted = {"code": code, "race": race}
        where = " AND ".join(f"{key} = :{key}" for key in wanted if wanted[key] is not None)
        query = f"SELECT record FROM records WHERE {where or 1} ORDER BY rowid DESC LIMIT 1"
        row = self._database.execute(query, wanted).fetchone()
        return json.decode(row[0], type=Record) if row else None

    def _write(self, code: str, save: Save, clock: float) -> None:
        run = self._database.execute
        match save:
            case Move():
                run(
                    "INSERT INTO moves VALUES (:code, :clock, "
                    "(SELECT coalesce(max(number), 0) + 1 FROM moves WHERE code = :code), :move)",
                    {"code": code, "clock": clock, "move": _text(save)},
                )
            case SavedMark(player, (x, y), mark):
                run("REPLACE INTO marks VALUES (?, ?, ?, ?, ?)", (code, player, x, y, str(mark)))
            case SavedRoom():
                run("REPLACE INTO rooms VALUES (?, ?)", (code, _text(save)))
                self._note_clock(clock)
            case Record():
                row = code, save.race, time.time(), _text(save)
                run("REPLACE INTO records VALUES (?, ?, ?, ?)", row)
            case NewRace() | RoomClosed():
                run("DELETE FROM moves WHERE code = ?", (code,))
                run("DELETE FROM marks WHERE code = ?", (code,))
                if isinstance(save, RoomClosed):
                    run("DELETE FROM rooms WHERE code = ?", (code,))

    def _note_clock(self, clock: float) -> None:
        self._database.execute("UPDATE uptime SET clock = ?", (clock,))


@contextmanager
def open_room_store(directory: Path | None) -> Iterator[RoomStore]:
    """The store in `directory`, for this process alone; or with None, one in memory."""
    with ExitStack() as stack:
        if directory:
            stack.enter_context(sole_use(directory, SERVER_DATA))
            with read_room_store(directory) as stored:
                if stored:
                    _rehearse(stored, directory)
        yield RoomStore(stack.enter_context(closing(writing(directory, SERVER_DATA))))


@contextmanager
def read_room_store(directory: Path) -> Iterator[RoomStore | None]:
    """The store in `directory`, read-only, even while a server runs on it."""
    with reading(directory, SERVER_DATA) as database:
        try:
            yield RoomStore(database) if database else None
        except MsgspecError as error:
            raise damaged(directory / SERVER_DATA.filename, error) from None


def _rehearse(store: RoomStore, directory: Path) -> None:
    """Rebuild every room, to find any damage while the file is still read-only."""
    try:
        now = store.clock()
        for code, room in store.rooms().items():
            restore(code, room, {}, now, Limits(), os.urandom)
    except (LookupError, TypeError, ValueError) as error:
        raise damaged(directory / SERVER_DATA.filename, f"a room makes no sense: {error}") from None


def _text(value: object) -> str:
    return json.encode(value).decode()
