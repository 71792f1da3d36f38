"""A tournament's saved games, in SQLite."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec import MsgspecError, json, structs

from arena.game import BadInput, Record, Unavailable
from arena.players import FAULTS, Outcome
from arena.storage import DatabaseFormat, cannot, damaged, reading, sole_use, writing
from arena.tournament.game import Game, LateFault, hash_moves, unpack_record
from arena.tournament.plan import Entrant, Plan, Score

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
    ),
)
_WHERE = "WHERE bot = ? AND board = ?"
_FACTS = "outcome, opened, turns, seconds, blunder, reason, stderr, moves, expected, late_fault"


class Results:
    """The plans of the runs in one folder, and their games.

    Games are keyed by the bot's identity and the board's key, so runs share them.
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self.reused = 0
        self._database = database

    def count_runs(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM plans").fetchone()[0])

    def plan(self, run: int | None = None) -> Plan | None:
        """The plan of that run, counted from 1, or of the last."""
        query = "SELECT plan FROM plans ORDER BY rowid LIMIT 1 OFFSET ?"
        row = self._database.execute(query, [(run or self.count_runs()) - 1]).fetchone()
        return json.decode(row[0], type=Plan) if row else None

    @contextmanager
    def run(self, plan: Plan, afresh: list[Entrant]) -> Iterator[None]:
        """Note the plan, and forget its games for the entrants in `afresh`.

        If a bot cannot start, so that not one board is finished, the plan before it stays the last.
        """
        run = self._database.execute
        entrants = [
            structs.replace(entrant, bot=entrant.bot.outline()) for entrant in plan.entrants
        ]
        text = json.encode(structs.replace(plan, entrants=entrants)).decode()
        with self._database:
            is_new = self.plan() != json.decode(text, type=Plan)  # To resume is no new run.
            row = run("INSERT INTO plans VALUES (?)", [text]).lastrowid if is_new else None
            for entrant in afresh:
                keys = ((entrant.identity, plan.key(number)) for number in plan.numbers)
                self._database.executemany(f"DELETE FROM games {_WHERE}", keys)
        try:
            yield
        except Unavailable:
            if not all(self.game(plan, entrant, plan.numbers[0]) for entrant in plan.entrants):
                with self._database:
                    run("DELETE FROM plans WHERE rowid = ?", [row])
            raise

    def save(self, plan: Plan, entrant: Entrant, game: Game) -> Game:
        """Store `game`, and return it as it is stored.

        One that was played again for its expected score gains only that: what was stored stays.
        """
        run, key = self._database.execute, (entrant.identity, plan.key(game.board))
        facts = game.opened, game.turns, game.seconds, game.blunder, game.reason, game.stderr
        scored = game.expected, _as_text(game.late_fault)
        with self._database:
            row = *key, str(game.outcome), *facts, game.moves, *scored, game.record
            query = f"INSERT OR IGNORE INTO games (bot, board, {_FACTS}, record)"
            if run(f"{query} VALUES ({', '.join('?' * len(row))})", row).rowcount:
                return game
            if game.outcome in FAULTS:  # So that the reason for its score of 0 is not lost.
                scored = 0.0, _as_text(LateFault(game.outcome, game.reason, game.stderr))
            query = "UPDATE games SET expected = ?, late_fault = CASE WHEN reason = '' THEN ? END"
            run(f"{query} {_WHERE}", (*scored, *key))
        return self.game(plan, entrant, game.board) or game

    def reuse(self, plan: Plan, entrant: Entrant, board: int) -> Game | None:
        """The saved game, if it has the score that `plan` needs."""
        game = self.game(plan, entrant, board)
        if game is None or (plan.score is Score.EXPECTED and game.expected is None):
            return None
        self.reused += 1
        return game

    def game(self, plan: Plan, entrant: Entrant, board: int) -> Game | None:
        """The saved game, without its record."""
        key = entrant.identity, plan.key(board)
        row = self._database.execute(f"SELECT {_FACTS} FROM games {_WHERE}", key).fetchone()
        if row is None:
            return None
        outcome, opened, turns, seconds, blunder, reason, stderr, moves, expected, late = row
        game = Game(
            board,
            Outcome(outcome),
            opened=opened,
            turns=turns,
            seconds=seconds,
            blunder=bool(blunder),
            reason=reason,
            stderr=stderr,
        )
        # Format 1 kept no hash of the moves, and only a comparison needs it.
        if (
            moves is None
            and plan.margin is not None
            and (record := self.record(plan, entrant, board))
        ):
            moves = hash_moves(cell for move in record.moves for cell in move.cells)
        game.moves = moves or b""
        if plan.score is Score.EXPECTED:
            game.expected, game.late_fault = expected, late and json.decode(late, type=LateFault)
        return game

    def record(self, plan: Plan, entrant: Entrant, board: int) -> Record | None:
        key = entrant.identity, plan.key(board)
        row = self._database.execute(f"SELECT record FROM games {_WHERE}", key).fetchone()
        return unpack_record(row[0]) if row else None


@contextmanager
def open_results(directory: Path) -> Iterator[Results]:
    """The results in `directory`, to add to, for this process alone."""
    with sole_use(directory, RESULTS):
        with _read(directory) as stored:
            if stored:
                stored.plan()  # Find any damage while the file is still read-only.
        with closing(writing(directory, RESULTS)) as database:
            try:
                yield Results(database)
            except sqlite3.Error as error:
                raise cannot("save results in", directory, error) from None


@contextmanager
def read_results(directory: Path, run: int | None = None) -> Iterator[tuple[Results, Plan]]:
    """The results in `directory` and the plan of that run or the last, even during a run."""
    with _read(directory) as results:
        if not (results and (runs := results.count_runs())):
            raise BadInput(f"{directory} holds no results; give the --out of a tournament")
        if not (plan := results.plan(run)):
            raise BadInput(f"{directory} has no run {run}; its runs are 1 to {runs}")
        yield results, plan


@contextmanager
def _read(directory: Path) -> Iterator[Results | None]:
    with reading(directory, RESULTS) as database:
        try:
            yield Results(database) if database else None
        except (MsgspecError, zlib.error) as error:
            raise damaged(directory / RESULTS.filename, error) from None


def _as_text(fault: LateFault | None) -> str | None:
    return json.encode(fault).decode() if fault else None
