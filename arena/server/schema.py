"""The tables of a server's data, and how each version follows from the one before."""

import sqlite3
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from typing import Any

from msgspec import MsgspecError, Struct, json

from arena.game import Standing, name_key, race_points
from arena.storage import DatabaseFormat

ROW_BYTES = 40  # What a row of moves or marks takes in addition to its text.
ROOM_BYTES = 500  # The same for a room, together with its row of the index.

DAMAGE = (MsgspecError, LookupError, TypeError, ValueError)
"""What rebuilding a room raises if its facts make no sense."""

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
    """Return the bytes that the room's moves and marks take."""
    query = """
        SELECT (SELECT total(length(CAST(move AS BLOB)) + :row) FROM moves WHERE code = :code)
            + (SELECT total(length(CAST(player AS BLOB)) + :row) FROM marks WHERE code = :code)"""
    return int(database.execute(query, {"code": code, "row": ROW_BYTES}).fetchone()[0])


def _to_version_2(database: sqlite3.Connection) -> None:
    """Add an index with all that a starting server reads of its rooms, and the ladder's names."""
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
            room = json.decode(text)
            since = room["members"][0]["away_since"] if room["solo"] else None
        except DAMAGE as error:
            raise sqlite3.DatabaseError(error) from None
        row = code, len(text.encode()) + ROOM_BYTES, play_bytes(database, code), since
        run("INSERT INTO room_index VALUES (?, '', ?, ?, ?)", row)


def _to_version_3(database: sqlite3.Connection) -> None:
    """Give each room one `kind` in place of two booleans, and a table of points."""
    run = database.execute
    for (code,) in run("SELECT code FROM rooms").fetchall():
        (text,) = run("SELECT room FROM rooms WHERE code = ?", (code,)).fetchone()
        with suppress(*DAMAGE):  # A damaged room is left as it is, and reported when it is loaded.
            room = json.decode(text, type=dict[str, Any])
            solo, ranked = room.pop("solo"), room.pop("ranked", False)
            room["kind"] = "ranked" if ranked else "solo" if solo else "shared"
            room["scores"] = _scores(room, [] if solo else _past_standings(database, code))
            data = json.encode(room)
            run("UPDATE rooms SET room = ? WHERE code = ?", (data.decode(), code))
            size = len(data) + ROOM_BYTES
            run("UPDATE room_index SET room_bytes = ? WHERE code = ?", (size, code))


class _Ending(Struct):
    """The one field of a record that the table is worked out from."""

    standings: list[Standing]


def _past_standings(database: sqlite3.Connection, code: str) -> Iterator[list[Standing]]:
    query = "SELECT record FROM records WHERE code = ? ORDER BY race"
    for (text,) in database.execute(query, (code,)):
        with suppress(MsgspecError):  # A damaged record must not cost the room.
            yield json.decode(text, type=_Ending).standings


def _scores(room: dict[str, Any], races: Iterable[list[Standing]]) -> list[dict[str, Any]]:
    """Work out a room's table from the standings of its past races, and its members' wins.

    A seated member raced in every race, and a freed name could be taken by anyone. So a name that
    missed a race may have changed hands, and only its points since then are counted.
    """
    scores: dict[str, dict[str, Any]] = {}
    raced_last: Container[str] = ()
    for standings in races:
        points = race_points(standings)
        winners = [standing.name for standing in standings if standing.place == 1]
        for name in points:
            if name not in raced_last:
                scores[name_key(name)] = {"name": name, "points": 0.0, "wins": 0, "races": 0}
            score = scores[name_key(name)]
            score["points"] += points[name]
            score["wins"] += winners == [name]
            score["races"] += 1
        raced_last = points
    for member in room["members"]:
        name, wins = member["name"], member.pop("wins")
        score = scores.pop(name_key(name), {"races": 0})
        if member["race"]:  # Their count of wins also covers races whose records were pruned.
            totals = {"name": name, "wins": wins, "races": max(score["races"], wins)}
            scores[name_key(name)] = score | totals | {"race": member["race"]}
    return list(scores.values())


SERVER_DATA = DatabaseFormat(
    filename="arena.sqlite",
    holds="server data",
    application_id=0x4D534153,
    schema=_VERSION_1,
    migrations=(_to_version_2, _to_version_3),
    page_bytes=1024,  # Each move's commit writes a whole page.
)
