"""The tables of a server's data, and how each version follows from the one before."""

import sqlite3

from msgspec import MsgspecError, json

from arena.referee import SavedRoom
from arena.storage import DatabaseFormat

ROW_BYTES = 40  # What a row of moves or marks takes beyond its text.
ROOM_BYTES = 500  # And a room, with its row of the index.

_VERSION_1 = """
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
"""


def play_bytes(database: sqlite3.Connection, code: str) -> int:
    """What the room's moves and marks take."""
    query = """
        SELECT (SELECT total(length(CAST(move AS BLOB)) + :row) FROM moves WHERE code = :code)
            + (SELECT total(length(CAST(player AS BLOB)) + :row) FROM marks WHERE code = :code)"""
    return int(database.execute(query, {"code": code, "row": ROW_BYTES}).fetchone()[0])


def _to_version_2(database: sqlite3.Connection) -> None:
    """Add all that a starting server reads of its rooms, and the ladder's names."""
    run = database.execute
    run("""
        CREATE TABLE room_index (
            code TEXT PRIMARY KEY, address TEXT NOT NULL, room_bytes INTEGER NOT NULL,
            play_bytes INTEGER NOT NULL, dormant_since REAL) WITHOUT ROWID""")
    run("CREATE TABLE claims (name_key TEXT PRIMARY KEY, claim TEXT NOT NULL)")
    run("CREATE TABLE removals (name_key TEXT PRIMARY KEY)")
    run("UPDATE uptime SET clock = max(clock, (SELECT coalesce(max(clock), 0) FROM moves))")
    for code, text in run("SELECT code, room FROM rooms"):
        try:
            since = json.decode(text, type=SavedRoom).dormant_since
        except (MsgspecError, IndexError) as error:
            raise sqlite3.DatabaseError(error) from None
        row = code, len(text.encode()) + ROOM_BYTES, play_bytes(database, code), since
        run("INSERT INTO room_index VALUES (?, '', ?, ?, ?)", row)


SERVER_DATA = DatabaseFormat(
    filename="arena.sqlite",
    holds="server data",
    application_id=0x4D534153,
    schema=_VERSION_1,
    migrations=(_to_version_2,),
    page_bytes=1024,  # Each move's commit writes a whole page.
)
