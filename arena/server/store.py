"""A server's rooms, running games, records and ladder in SQLite."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from msgspec import MsgspecError, Raw, json, structs

from arena.game import BadInput, Mark, Move, Record, clean_name, name_key
from arena.protocol import Encoding, Limits, packed_list
from arena.referee import (
    Claim,
    Ladder,
    Lobby,
    NewRace,
    RaceEnded,
    Restoration,
    RoomClosed,
    Save,
    SavedMark,
    SavedRoom,
    WholeRoom,
)
from arena.server.disk_space import DiskSpace, SavedSize
from arena.server.schema import DAMAGE, ROOM_BYTES, ROW_BYTES, SERVER_DATA, play_bytes
from arena.storage import cannot, damaged, reading, sole_use, writing

_ROWS_AT_ONCE = 500
_PRUNED_AT_ONCE = 100
_BYTES_PRUNED_AT_ONCE = 2**20
_MOST_RECORDED_BYTES = 64 * 2**20  # No client would accept a larger record.
_MOVE = json.Decoder(Move)


class RoomReader:
    """Reads a server's data. Its `clock` is the total time for which servers have run on it."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def clock(self) -> float:
        query = """
            SELECT max(clock) FROM (
                SELECT clock FROM uptime UNION
                SELECT (SELECT clock FROM moves WHERE code = room.code ORDER BY number DESC LIMIT 1)
                FROM room_index AS room WHERE dormant_since IS NULL)"""
        return float(self._database.execute(query).fetchone()[0])

    def dormant_since(self) -> dict[str, float | None]:
        """Map every room's code to its `SavedRoom.dormant_since`."""
        return dict(self._database.execute("SELECT code, dormant_since FROM room_index"))

    def saved_room(self, code: str) -> SavedRoom | None:
        row = self._database.execute("SELECT room FROM rooms WHERE code = ?", (code,)).fetchone()
        return json.decode(row[0], type=SavedRoom) if row else None

    def play(self, code: str) -> Iterator[Move | SavedMark]:
        """Yield the room's moves, and then its marks, without leaving a cursor open in between."""
        run, number = self._database.execute, 0
        query = "SELECT number, move FROM moves WHERE code = ? AND number > ? ORDER BY 1 LIMIT ?"
        while rows := run(query, (code, number, _ROWS_AT_ONCE)).fetchall():
            yield from (_MOVE.decode(move) for _, move in rows)
            number = rows[-1][0]
        last = "", 0, 0
        query = """
            SELECT player, x, y, mark FROM marks WHERE code = ? AND (player, x, y) > (?, ?, ?)
            ORDER BY 1, 2, 3 LIMIT ?"""
        while rows := run(query, (code, *last, _ROWS_AT_ONCE)).fetchall():
            yield from (SavedMark(player, (x, y), Mark(mark)) for player, x, y, mark in rows)
            last = rows[-1][:3]

    def room(self, code: str) -> WholeRoom | None:
        saved = self.saved_room(code)
        return WholeRoom(saved, list(self.play(code))) if saved else None

    def claims(self) -> list[Claim]:
        rows = self._database.execute("SELECT claim FROM claims")
        return [json.decode(claim, type=Claim) for (claim,) in rows]

    def removals(self) -> list[str]:
        """List the keys of the names that the operator has asked to remove."""
        return [key for (key,) in self._database.execute("SELECT name_key FROM removals")]

    def record(self, code: str | None, race: int | None) -> Record | None:
        """Return the newest record of that room and race. None matches any."""
        text = self._record_text(code, race)
        return json.decode(text, type=Record) if text else None

    def records(self) -> Iterator[Record]:
        """Yield every record, the newest first, without leaving a cursor open in between."""
        keys = self._database.execute("SELECT code, race FROM records ORDER BY rowid DESC")
        yield from filter(None, (self.record(code, race) for code, race in keys.fetchall()))

    def record_to_send(self, code: str, race: int, encoding: Encoding) -> Record | None:
        """Return a record with its moves already encoded, which takes a tenth of the memory."""
        text = self._record_text(code, race)
        if text is None:
            return None
        fields = json.decode(text, type=dict[str, Raw])
        record = json.decode(json.encode({**fields, "moves": []}), type=Record)
        if encoding is Encoding.JSON:
            return structs.replace(record, moves=fields["moves"])
        moves = json.decode(fields["moves"], type=list[Raw])
        return structs.replace(record, moves=packed_list(map(_MOVE.decode, moves), len(moves)))

    def _record_text(self, code: str | None, race: int | None) -> bytes | None:
        wanted = {"code": code, "race": race}
        where = " AND ".join(f"{key} = :{key}" for key in wanted if wanted[key] is not None)
        query = f"""
            SELECT CAST(record AS BLOB) FROM records WHERE {where or 1}
            ORDER BY rowid DESC LIMIT 1"""
        row = self._database.execute(query, wanted).fetchone()
        return row[0] if row else None


class RoomStore(RoomReader):
    """The one writer. `space` knows every saved room, and what it takes."""

    def __init__(self, database: sqlite3.Connection, limits: Limits | None = None) -> None:
        super().__init__(database)
        self.space = DiskSpace(database, limits or Limits())
        for code, address, room, play, dormant in database.execute("SELECT * FROM room_index"):
            # A move does not update the index, so it may be behind for a room that was in use.
            play = play_bytes(database, code) if dormant is None else play
            self.space.note(code, SavedSize(address, room, play))
        self.space.shrink_to_fit()

    def save(self, code: str, saves: Sequence[Save], clock: float, address: str = "") -> None:
        """Store all of `saves` or, raising `sqlite3.Error`, none. A new room is `address`'s."""
        size = self.space.rooms.get(code) or SavedSize(address)
        with self._database:
            for save in saves:
                size = self._write(code, save, clock, size)
        self.space.note(code, size if size.room else None)

    def note_clock(self, clock: float) -> None:
        with self._database:
            self._note_clock(clock)

    def free_name(self, key: str) -> None:
        with self._database:
            for table in "claims", "removals":
                self._database.execute(f"DELETE FROM {table} WHERE name_key = ?", (key,))

    def prune(self, seconds: float, keep: int) -> bool:
        """Drop a few records that are older than `seconds`, or not among the newest `keep`.

        Return whether there may be more.
        """
        statement = """
            DELETE FROM records WHERE rowid = (SELECT min(rowid) FROM records)
            AND (ended < ? OR rowid <= (SELECT max(rowid) FROM records) - ?)"""
        enough = self.space.used_bytes - _BYTES_PRUNED_AT_ONCE
        with self._database:
            for _ in range(_PRUNED_AT_ONCE):
                if not self._database.execute(statement, (time.time() - seconds, keep)).rowcount:
                    return False
                if self.space.used_bytes < enough:
                    break
        return True

    def _write(self, code: str, save: Save, clock: float, size: SavedSize) -> SavedSize:
        """Return the room's size afterwards, which is nothing once it has closed."""
        run = self._database.execute
        address, room, play = size
        match save:
            case Move():
                play += self._write_move(code, save, clock)
            case SavedMark():
                play += self._write_mark(code, save)
            case SavedRoom():
                text = json.encode(save)
                room = len(text) + ROOM_BYTES
                self.space.make_space(max(room - size.room, 0))
                run("REPLACE INTO rooms VALUES (?, ?)", (code, text.decode()))
                row = code, address, room, play, save.dormant_since
                run("REPLACE INTO room_index VALUES (?, ?, ?, ?, ?)", row)
                self._note_clock(clock)
            case RaceEnded(record) if play <= _MOST_RECORDED_BYTES:
                self._write_record(code, record)
            case Claim():
                text = json.encode(save)
                self.space.make_space(len(text))
                run("REPLACE INTO claims VALUES (?, ?)", (save.key, text.decode()))
            case NewRace():
                self._delete(code, "moves", "marks")
                play = 0
            case RoomClosed():
                self._delete(code, "moves", "marks", "rooms", "room_index")
                room = play = 0
        return SavedSize(address, room, play)

    def _write_move(self, code: str, move: Move, clock: float) -> int:
        text = json.encode(move)
        self.space.make_space(len(text))
        self._database.execute(
            "INSERT INTO moves VALUES (:code, :clock, "
            "(SELECT coalesce(max(number), 0) + 1 FROM moves WHERE code = :code), :move)",
            {"code": code, "clock": clock, "move": text.decode()},
        )
        return len(text) + ROW_BYTES

    def _write_mark(self, code: str, saved: SavedMark) -> int:
        row = code, saved.player, *saved.cell, str(saved.mark)
        change = "UPDATE marks SET mark = ?5 WHERE (code, player, x, y) = (?1, ?2, ?3, ?4)"
        if self._database.execute(change, row).rowcount:
            return 0
        self.space.make_space(ROW_BYTES)
        self._database.execute("INSERT INTO marks VALUES (?, ?, ?, ?, ?)", row)
        return len(saved.player.encode()) + ROW_BYTES

    def _write_record(self, code: str, record: Record) -> None:
        query = """
            SELECT CAST('[' || coalesce(group_concat(move), '') || ']' AS BLOB)
            FROM (SELECT move FROM moves WHERE code = ? ORDER BY number)"""
        (moves,) = self._database.execute(query, (code,)).fetchone()
        text = json.encode(structs.replace(record, moves=Raw(moves)))
        if self.space.make_space(len(text)):
            row = code, record.race, time.time(), text
            self._database.execute("REPLACE INTO records VALUES (?, ?, ?, CAST(? AS TEXT))", row)

    def _delete(self, code: str, *tables: str) -> None:
        for table in tables:
            self._database.execute(f"DELETE FROM {table} WHERE code = ?", (code,))

    def _note_clock(self, clock: float) -> None:
        self._database.execute("UPDATE uptime SET clock = ?", (clock,))


@contextmanager
def open_room_store(directory: Path | None, limits: Limits | None = None) -> Iterator[RoomStore]:
    """Open the store in `directory` for this process alone. None gives one in memory."""
    limits = limits or Limits()
    with ExitStack() as stack:
        if directory:
            stack.enter_context(sole_use(directory, SERVER_DATA))
            with read_room_store(directory) as stored:
                if stored:
                    _check_rooms(stored, directory)
        else:
            limits = structs.replace(limits, disk_bytes=min(limits.disk_bytes, limits.memory_bytes))
        database = stack.enter_context(closing(writing(directory, SERVER_DATA)))
        try:
            store = RoomStore(database, limits)
        except sqlite3.Error as error:
            raise cannot("write", directory, error) from None
        yield store


@contextmanager
def read_room_store(directory: Path) -> Iterator[RoomReader | None]:
    """Open the store in `directory` for reading, even while a server runs on it."""
    with reading(directory, SERVER_DATA) as database:
        try:
            yield RoomReader(database) if database else None
        except MsgspecError as error:
            raise damaged(directory / SERVER_DATA.filename, error) from None


def _check_rooms(store: RoomReader, directory: Path) -> None:
    """Rebuild the rooms that were in use, to find any damage while the file is read-only."""
    try:
        now, lobby = store.clock(), Lobby(Limits(), os.urandom, (), Ladder({}, store.claims()))
        for code, since in store.dormant_since().items():
            if since is None and (whole := store.room(code)):
                lobby.load(code, Restoration(*whole), now)
                lobby.unload(code)
    except DAMAGE as error:
        raise damaged(directory / SERVER_DATA.filename, f"a room makes no sense: {error}") from None


def remove_name(directory: Path, name: str) -> None:
    """Remove a name from the ladder for an operator, whether or not the server is running.

    This leaves a note in the data, on which the server acts within seconds, or when it starts.
    """
    name = clean_name(name)
    with read_room_store(directory) as store:
        if store is None:
            raise BadInput(f"{directory} holds no server data; give the server's own --data")
        if name_key(name) not in {claim.key for claim in store.claims()}:
            raise BadInput(f"nobody on the ladder in {directory} is named {name}")
    try:
        with closing(writing(directory, SERVER_DATA)) as database, database:
            database.execute("REPLACE INTO removals VALUES (?)", (name_key(name),))
    except sqlite3.Error as error:
        raise cannot("write", directory / SERVER_DATA.filename, error) from None
