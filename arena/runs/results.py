"""A run's saved games, in SQLite."""

import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec import MsgspecError, json, msgpack, structs

from arena.game import BadInput, Record
from arena.players import FAULTS, Digests, Outcome
from arena.runs.game import Course, Game, LateFault, Printed, unpack_record
from arena.runs.plan import Entrant, Plan, Score
from arena.runs.results_format import RESULTS
from arena.storage import cannot, damaged, reading, sole_use, writing

_WHERE = "WHERE bot = ? AND board = ?"
_FACTS = "outcome, opened, turns, seconds, blunder, reason, stderr, moves, expected, late_fault"
_LARGE = "record, course, printed"  # Each is read only when it is asked for.


class SavedRun(NamedTuple):
    """A run's plan, and how far it came."""

    plan: Plan
    finished: bool
    played: int | None  # The boards of a finished run, unless a version before 3.0.0 played it.


class Results:
    """The plans of the runs in one folder, and their games.

    Games are keyed by the bot's identity and the board's key, so runs share them.
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self.reused = 0  # How many saved games have been taken.
        self._database = database

    def count_runs(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM plans").fetchone()[0])

    def plan(self, run: int | None = None) -> Plan | None:
        """Return the plan of that run, counted from 1, or of the last."""
        query = "SELECT plan FROM plans ORDER BY rowid LIMIT 1 OFFSET ?"
        row = self._database.execute(query, [(run or self.count_runs()) - 1]).fetchone()
        return json.decode(row[0], type=Plan) if row else None

    def runs(self) -> list[SavedRun]:
        """Return every run, the latest first."""
        rows = self._database.execute("SELECT plan, finished, played FROM plans ORDER BY rowid")
        runs = [SavedRun(json.decode(text, type=Plan), bool(done), n) for text, done, n in rows]
        return runs[::-1]

    def begin(self, plan: Plan) -> int | None:
        """Note an unfinished run, unless it is the last one again. Returns its row."""
        run = self._database.execute
        entrants = [structs.replace(one, bot=one.bot.outline()) for one in plan.entrants]
        text = json.encode(structs.replace(plan, entrants=entrants)).decode()
        query = "SELECT plan, rowid FROM plans ORDER BY rowid DESC LIMIT ?"
        latest: dict[str, int] = dict(run(query, [len(plan.levels) or 1]))
        with self._database:
            return latest.get(text) or run("INSERT INTO plans (plan) VALUES (?)", [text]).lastrowid

    def finish(self, played: Mapping[int | None, int]) -> None:
        """Note that the runs in these rows have ended, each after that many boards."""
        with self._database:
            query = "UPDATE plans SET finished = 1, played = ? WHERE rowid = ?"
            self._database.executemany(query, ((boards, row) for row, boards in played.items()))

    def forget(self, row: int | None) -> None:
        with self._database:
            self._database.execute("DELETE FROM plans WHERE rowid = ?", [row])

    def digests(self, identity: str) -> Digests | None:
        """Return the digests of the files of the bot that played under `identity`, if known."""
        row = self._database.execute("SELECT files FROM bots WHERE bot = ?", [identity]).fetchone()
        return json.decode(row[0], type=Digests) if row else None

    def save_digests(self, identity: str, digests: Digests) -> None:
        with self._database:
            row = identity, json.encode(digests).decode()
            self._database.execute("INSERT OR REPLACE INTO bots VALUES (?, ?)", row)

    def has_games(self, identity: str) -> bool:
        query = "SELECT 1 FROM games WHERE bot = ?"
        return bool(self._database.execute(query, [identity]).fetchone())

    def faults(self, identity: str) -> dict[bytes, LateFault]:
        """Return the fault of each saved game that had one, by its board's key."""
        query = """
            SELECT board, outcome, reason, late_fault FROM games
            WHERE bot = ? AND (reason != '' OR late_fault IS NOT NULL)
        """
        return {
            key: json.decode(late, type=LateFault) if late else LateFault(Outcome(how), reason, "")
            for key, how, reason, late in self._database.execute(query, [identity])
        }

    def copy_games(self, source: str, target: str, keys: Mapping[bytes, bytes]) -> None:
        """Save games of one identity under another too. `keys` has each board's new key."""
        columns = f"{_FACTS}, {_LARGE}"
        query = f"INSERT OR IGNORE INTO games (bot, board, {columns}) SELECT ?, ?, {columns}"
        with self._database:
            rows = ((target, new, source, old) for old, new in keys.items())
            self._database.executemany(f"{query} FROM games {_WHERE}", rows)

    def save(self, plan: Plan, entrant: Entrant, game: Game) -> Game:
        """Store `game`, and return it as it is stored.

        One that was played again for its expected score gains only that: what was stored stays.
        """
        run, key = self._database.execute, (entrant.identity, plan.key(game.board))
        facts = game.opened, game.turns, game.seconds, game.blunder, game.reason, game.stderr
        scored = game.expected, _as_text(game.late_fault)
        course = None if game.course is None else _packed(game.course)
        large = game.record, course, _packed(game.printed) if game.printed else None
        with self._database:
            row = *key, str(game.outcome), *facts, game.moves, *scored, *large
            query = f"INSERT OR IGNORE INTO games (bot, board, {_FACTS}, {_LARGE})"
            if run(f"{query} VALUES ({', '.join('?' * len(row))})", row).rowcount:
                return game
            if game.outcome in FAULTS:  # So that the reason for its score of 0 is not lost.
                scored = 0.0, _as_text(LateFault(game.outcome, game.reason, game.stderr))
            query = "UPDATE games SET expected = ?, late_fault = CASE WHEN reason = '' THEN ? END"
            run(f"{query}, course = ? {_WHERE} AND expected IS NULL", (*scored, course, *key))
        return self.game(plan, entrant, game.board) or game

    def reuse(self, plan: Plan, entrant: Entrant, board: int) -> Game | None:
        """Return the saved game, if it has the score that `plan` needs."""
        game = self.game(plan, entrant, board)
        if game is None or (plan.score is Score.EXPECTED and game.expected is None):
            return None
        self.reused += 1
        return game

    def game(self, plan: Plan, entrant: Entrant, board: int) -> Game | None:
        """Return the saved game, without its record."""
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
            moves=moves,
        )
        if plan.score is Score.EXPECTED:
            game.expected, game.late_fault = expected, late and json.decode(late, type=LateFault)
        return game

    def course(self, plan: Plan, entrant: Entrant, board: int) -> Course:
        """Return the moves by which the saved game earned its score.

        With no such game there are none.
        """
        if entrant.plays_under(plan.score) is Score.CLEARED:
            record = self.record(plan, entrant, board)
            return [move.cells for move in record.moves] if record else []
        key = entrant.identity, plan.key(board)
        row = self._database.execute(f"SELECT course FROM games {_WHERE}", key).fetchone()
        return msgpack.decode(zlib.decompress(row[0]), type=Course) if row and row[0] else []

    def printed(self, plan: Plan, entrant: Entrant, board: int) -> Printed:
        key = entrant.identity, plan.key(board)
        row = self._database.execute(f"SELECT printed FROM games {_WHERE}", key).fetchone()
        return msgpack.decode(zlib.decompress(row[0]), type=Printed) if row and row[0] else {}

    def save_decisions(self, plan: Plan, board: int, decisions: bytes) -> None:
        with self._database:
            row = *_review_key(plan, board), zlib.compress(decisions, 1)
            self._database.execute("INSERT OR REPLACE INTO decisions VALUES (?, ?, ?, ?, ?)", row)

    def decisions(self, plan: Plan, board: int) -> bytes | None:
        """Return what a review has found on that board, as it packed it, if it has come so far."""
        query = "SELECT decisions FROM decisions WHERE (reference, board, bot, score) = (?,?,?,?)"
        row = self._database.execute(query, _review_key(plan, board)).fetchone()
        return zlib.decompress(row[0]) if row else None

    def record(self, plan: Plan, entrant: Entrant, board: int) -> Record | None:
        key = entrant.identity, plan.key(board)
        row = self._database.execute(f"SELECT record FROM games {_WHERE}", key).fetchone()
        return unpack_record(row[0]) if row else None


@contextmanager
def open_results(directory: Path) -> Iterator[Results]:
    """Open the results in `directory` for writing, and lock out other processes."""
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
    """Open the results in `directory`, even during a run, with the plan of that run or the last."""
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


def _review_key(plan: Plan, board: int) -> tuple[str, bytes, str, str]:
    bot, reference = plan.entrants
    return reference.identity, plan.key(board), bot.identity, str(plan.score)


def _packed(value: object) -> bytes:
    return zlib.compress(msgpack.encode(value), 1)


def _as_text(fault: LateFault | None) -> str | None:
    return json.encode(fault).decode() if fault else None
