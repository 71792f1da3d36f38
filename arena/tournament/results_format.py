"""The tables of `results.sqlite`, and the migrations from each earlier version."""

import sqlite3
from hashlib import sha256

from msgspec import json

from arena.game import FirstClick
from arena.players import BotKind
from arena.storage import DatabaseFormat
from arena.tournament.game import cells_of, hash_moves, unpack_record
from arena.tournament.plan import Contest, Plan, Student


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
            fields = json.decode(text) | {"contest": Contest(students, has_ledger=False)}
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


def _students_of(plan: Plan) -> list[Student]:
    entries = (one.bot for one in plan.entrants if one.bot.kind is BotKind.ENTRY)
    played = [Student(bot.name, submission=bot.typed) for bot in entries]
    return played + [Student(entry.bot) for entry in plan.not_started]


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
    ),
)
