"""The tables of `results.sqlite`, and the migrations from each earlier version."""

import sqlite3
from hashlib import sha256
from typing import Any

from msgspec import json

from arena.game import FirstClick
from arena.players import ARENA_CODE, BotKind
from arena.runs.game import cells_of, hash_moves, unpack_record
from arena.runs.plan import Plan, RunKind
from arena.storage import DatabaseFormat


def _to_version_3(database: sqlite3.Connection) -> None:
    """Add what is known of each bot, and find each game by a key that counts every field.

    Nothing is known of the bots of earlier runs, so their games are kept but never reused.
    """
    run = database.execute
    run("ALTER TABLE plans ADD finished INTEGER NOT NULL DEFAULT 0")
    run("ALTER TABLE games ADD course BLOB")
    run("ALTER TABLE games ADD printed BLOB")
    run("""
        CREATE TABLE decisions (
            reference TEXT, board BLOB, bot TEXT, score TEXT, decisions BLOB NOT NULL,
            PRIMARY KEY (reference, board, bot, score))
    """)
    run("CREATE TABLE bots (bot TEXT PRIMARY KEY, words TEXT NOT NULL, known TEXT NOT NULL)")
    run("CREATE TABLE seen (bot TEXT, input TEXT, digest TEXT NOT NULL, PRIMARY KEY (bot, input))")
    for row, text in run("SELECT rowid, plan FROM plans").fetchall():
        plan = json.decode(text, type=Plan)
        if students := _students_of(plan):
            fields = json.decode(text) | {"contest": {"students": students, "has_ledger": False}}
            run("UPDATE plans SET plan = ? WHERE rowid = ?", [json.encode(fields).decode(), row])
        for number in plan.numbers:
            keys = plan.key(number), _version_2_key(plan, number)
            games = ((*keys, entrant.identity) for entrant in plan.entrants)
            database.executemany("UPDATE games SET board = ? WHERE board = ? AND bot = ?", games)
    unhashed = "SELECT rowid FROM games WHERE moves IS NULL AND record IS NOT NULL"
    for (row,) in run(unhashed).fetchall():
        (record,) = run("SELECT record FROM games WHERE rowid = ?", [row]).fetchone()
        moves = hash_moves(cells_of(unpack_record(record)))
        run("UPDATE games SET moves = ? WHERE rowid = ?", [moves, row])


def _students_of(plan: Plan) -> list[dict[str, str]]:
    entries = (one.bot for one in plan.entrants if one.bot.kind is BotKind.ENTRY)
    played = [{"name": bot.name, "submission": bot.typed} for bot in entries]
    return played + [{"name": entry.bot} for entry in plan.not_started]


def _version_2_key(plan: Plan, number: int) -> bytes:
    fixture, allowance = plan.fixture(number), plan.allowance
    rules = fixture.rules
    facts: list[object] = [
        (rules.width, rules.height, rules.mines, rules.no_guess),
        (fixture.secret, fixture.start, fixture.mines),
        (float(allowance.move_seconds), float(allowance.startup_seconds), allowance.memory_mb),
    ]
    later = {
        "first_click": fixture.first_click is not FirstClick.ZERO and fixture.first_click,
        "game_seconds": allowance.game_seconds,
        "sandbox": allowance.sandbox,
    }
    facts += [(name, value) for name, value in later.items() if value]
    return sha256(json.encode(facts)).digest()[:16]


def _to_version_4(database: sqlite3.Connection) -> None:
    """Keep only the digests of each bot's listed files, and note each run's kind and stops."""
    run = database.execute
    known = {key: json.decode(text) for key, text in run("SELECT bot, known FROM bots")}
    run("DROP TABLE seen")
    run("DROP TABLE bots")
    run("CREATE TABLE bots (bot TEXT PRIMARY KEY, files TEXT NOT NULL)")
    for key, bot in known.items():
        if not bot["replaced"]:
            files = {
                ARENA_CODE if name == "arena" else name.removeprefix("file:"): digest
                for name, digest in bot["identity"]["listed"].items()
            }
            run("INSERT INTO bots VALUES (?, ?)", [key, json.encode(files).decode()])
    run("ALTER TABLE plans ADD played INTEGER")
    for row, text in run("SELECT rowid, plan FROM plans").fetchall():
        plan, fields = json.decode(text, type=Plan), json.decode(text)
        fields |= _kind_of(fields)
        for entrant in fields["entrants"]:
            entrant["stopped_after"] = _games_until_retired(database, plan, entrant["identity"])
            if entrant["identity"] not in known:  # Version 2 did not say whether a run had ended.
                run("UPDATE plans SET finished = 1 WHERE rowid = ?", [row])
        run("UPDATE plans SET plan = ? WHERE rowid = ?", [json.encode(fields).decode(), row])


def _kind_of(fields: dict[str, Any]) -> dict[str, Any]:
    """Up to version 3, a run's kind followed from which of four fields was set."""
    if fields.get("contest"):
        return {"kind": RunKind.CONTEST, "details": fields.pop("contest")}
    if fields.get("margin") is not None:
        return {"kind": RunKind.COMPARE, "details": {"margin": fields.pop("margin")}}
    if fields.get("sweep"):
        return {"kind": RunKind.SWEEP, "levels": fields.pop("sweep")}
    return {"kind": RunKind.REVIEW if fields.get("review") else RunKind.TOURNAMENT}


def _games_until_retired(database: sqlite3.Connection, plan: Plan, identity: str) -> int | None:
    """Up to version 3, a bot played no further once it had five faults in a row."""
    query = "SELECT board FROM games WHERE bot = ? AND outcome IN ('timeout', 'crashed', 'illegal')"
    faults, in_a_row = {key for (key,) in database.execute(query, [identity])}, 0
    for games, number in enumerate(plan.numbers if faults else (), 1):
        in_a_row = in_a_row + 1 if plan.key(number) in faults else 0
        if in_a_row == 5:
            return games
    return None


RESULTS = DatabaseFormat(
    filename="results.sqlite",
    holds="tournament results",
    application_id=0x4D534154,
    schema="""
        CREATE TABLE plans (plan TEXT NOT NULL);
        CREATE TABLE games (
            bot TEXT, board BLOB, outcome TEXT NOT NULL, opened INTEGER, turns INTEGER,
            seconds REAL, blunder INTEGER, reason TEXT, stderr TEXT, record BLOB,
            UNIQUE (bot, board))
    """,
    migrations=(
        """
        ALTER TABLE games ADD moves BLOB;
        ALTER TABLE games ADD expected REAL;
        ALTER TABLE games ADD late_fault TEXT
        """,
        _to_version_3,
        _to_version_4,
    ),
)
