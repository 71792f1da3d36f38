"""A tournament's saved games, in SQLite."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec import MsgspecError, json, structs

from arena.game import BadInput, Record, Unavailable
from arena.players import Outcome
from arena.storage import DatabaseFormat, cannot, damaged, reading, sole_use, writing
from arena.tournament.game import Game, unpack_record
from arena.tournament.plan import Plan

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
)
_WHERE = "FROM games WHERE bot = ? AND board = ?"


class Results:
    """Games are keyed by the bot's identity and the board's key, so saving twice is harmless."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.reused = 0
        self._database = database

    def last_plan(self) -> Plan | None:
        row = self._database.execute("SELECT plan FROM plans ORDER BY rowid DESC").fetchone()
        return json.decode(row[0], type=Plan) if row else None

    @contextmanager
    def run(self, plan: Plan, afresh: list[str]) -> Iterator[None]:
        """Note the plan, and forget its games for the identities in `afresh`.

        If a bot cannot start, so that not one board is finished, the plan before it stays the last.
        """
        with self._database:
            row = self._database.execute(
                "INSERT INTO plans VALUES (?)", [json.encode(_without_code(plan)).decode()]
            )
            for bot in afresh:
                keys = ((bot, plan.key(number)) for number in range(plan.boards))
                self._database.executemany(f"DELETE {_WHERE}", keys)
        try:
            yield
        except Unavailable:
            if not all(self.game(entrant.identity, plan.key(0), 0) for entrant in plan.entrants):
                with self._database:
                    self._database.execute("DELETE FROM plans WHERE rowid = ?", [row.lastrowid])
            raise

    def save(self, bot: str, key: bytes, game: Game) -> None:
        facts = game.opened, game.turns, game.seconds, game.blunder, game.reason, game.stderr
        with self._database:
            self._database.execute(
                "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (bot, key, str(game.outcome), *facts, game.record),
            )

    def game(self, bot: str, key: bytes, number: int) -> Game | None:
        query = f"SELECT outcome, opened, turns, seconds, blunder, reason, stderr {_WHERE}"
        row = self._database.execute(query, (bot, key)).fetchone()
        if row is None:
            return None
        self.reused += 1
        outcome, opened, turns, seconds, blunder, reason, stderr = row
        return Game(number, Outcome(outcome), opened, turns, seconds, bool(blunder), reason, stderr)

    def record(self, bot: str, key: bytes) -> Record | None:
        row = self._database.execute(f"SELECT record {_WHERE}", (bot, key)).fetchone()
        return unpack_record(row[0]) if row else None


def _without_code(plan: Plan) -> Plan:
    entrants = [structs.replace(entrant, bot=entrant.bot.outline()) for entrant in plan.entrants]
    return structs.replace(plan, entrants=entrants)


@contextmanager
def open_results(directory: Path) -> Iterator[Results]:
    """The results in `directory`, to add to, for this process alone."""
    with sole_use(directory, RESULTS):
        with _read(directory) as stored:
            if stored:
                stored.last_plan()  # Find any damage while the file is still read-only.
        with closing(writing(directory, RESULTS)) as database:
            try:
                yield Results(database)
            except sqlite3.Error as error:
                raise cannot("save results in", directory, error) from None


@contextmanager
def read_results(directory: Path) -> Iterator[tuple[Results, Plan]]:
    """The results in `directory` and the plan of its last run, even while one is running."""
    with _read(directory) as results:
        plan = results.last_plan() if results else None
        if not (results and plan):
            raise BadInput(f"{directory} holds no results; give the --out of a tournament")
        yield results, plan


@contextmanager
def _read(directory: Path) -> Iterator[Results | None]:
    with reading(directory, RESULTS) as database:
        try:
            yield Results(database) if database else None
        except (MsgspecError, zlib.error) as error:
            raise damaged(directory / RESULTS.filename, error) from None
