"""A tournament's saved games, in SQLite."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec import MsgspecError, json, msgpack, structs

from arena.game import BadInput, Record, Unavailable
from arena.players import FAULTS, Outcome
from arena.storage import cannot, damaged, reading, sole_use, writing
from arena.tournament.decisions import Course, Decision
from arena.tournament.game import Game, LateFault, Printed, unpack_record
from arena.tournament.known_bots import KnownBots
from arena.tournament.plan import Entrant, Plan, Score
from arena.tournament.results_format import RESULTS

_WHERE = "WHERE bot = ? AND board = ?"
_FACTS = "outcome, opened, turns, seconds, blunder, reason, stderr, moves, expected, late_fault"
_LARGE = "record, course, printed"  # Each is read only when it is asked for.
_HAD_A_FAULT = "(outcome IN ('timeout', 'crashed', 'illegal') OR late_fault IS NOT NULL)"
_LONGEST_GAP = 2000  # An interrupted run leaves out the boards of the batches that were out.


class Reused(NamedTuple):
    """How many saved games a run has reused, and how many of those ended in a fault."""

    games: int = 0
    faults: int = 0


class Results:
    """The plans of the runs in one folder, and their games.

    Games are keyed by the bot's identity and the board's key, so runs share them.
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self.reused = Reused()
        self.bots = KnownBots(database)
        self._database = database
        self._begun: list[int | None] = []

    def count_runs(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM plans").fetchone()[0])

    def plan(self, run: int | None = None) -> Plan | None:
        """Return the plan of that run, counted from 1, or of the last."""
        query = "SELECT plan FROM plans ORDER BY rowid LIMIT 1 OFFSET ?"
        row = self._database.execute(query, [(run or self.count_runs()) - 1]).fetchone()
        return json.decode(row[0], type=Plan) if row else None

    def plans_of(self, entrant: Entrant) -> Iterator[tuple[Plan, bool]]:
        """Yield the entrant's runs, the latest first, and whether each finished."""
        query = "SELECT plan, finished FROM plans WHERE instr(plan, ?) ORDER BY rowid DESC"
        for text, finished in self._database.execute(query, [entrant.identity]).fetchall():
            yield json.decode(text, type=Plan), bool(finished)

    @contextmanager
    def run(self, plan: Plan) -> Iterator[None]:
        """Note the plan, which stays unfinished until `finish` is called.

        If a bot cannot start, so that not one board is finished, the plan before it stays the last.
        """
        run = self._database.execute
        entrants = [
            structs.replace(entrant, bot=entrant.bot.outline()) for entrant in plan.entrants
        ]
        text = json.encode(structs.replace(plan, entrants=entrants)).decode()
        latest = run(
            "SELECT rowid, plan FROM plans ORDER BY rowid DESC LIMIT ?", [len(plan.sweep) or 1]
        )
        resumed = next((row for row, earlier in latest.fetchall() if earlier == text), None)
        with self._database:
            row = resumed or run("INSERT INTO plans (plan) VALUES (?)", [text]).lastrowid
        self._begun.append(row)
        try:
            yield
        except Unavailable:
            first = plan.numbers[0]
            if not (resumed or all(self.game(plan, entrant, first) for entrant in plan.entrants)):
                with self._database:
                    run("DELETE FROM plans WHERE rowid = ?", [row])
            raise

    def finish(self) -> None:
        """Note that the runs begun by this process have been played to their end."""
        with self._database:
            query = "UPDATE plans SET finished = 1 WHERE rowid = ?"
            self._database.executemany(query, ([row] for row in self._begun))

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
        had_a_fault = game.outcome in FAULTS or game.late_fault is not None
        self.reused = Reused(self.reused.games + 1, self.reused.faults + had_a_fault)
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

    def keep_games(self, earlier: Plan, plan: Plan, entrant: Entrant) -> None:
        """Copy into `plan` the games that had no fault under the lower limits of `earlier`."""
        columns = f"{_FACTS}, {_LARGE}"
        query = f"""
            INSERT OR IGNORE INTO games (bot, board, {columns})
            SELECT bot, ?, {columns} FROM games {_WHERE} AND NOT {_HAD_A_FAULT}
        """
        with self._database:
            keys = ((plan.key(n), entrant.identity, earlier.key(n)) for n in plan.numbers)
            self._database.executemany(query, keys)

    def copy_without_faults(self, plan: Plan, entrant: Entrant, identity: str) -> None:
        """Save all of the entrant's games under `identity` too, but for its faults in `plan`."""
        columns = f"board, {_FACTS}, {_LARGE}"
        copy = f"INSERT INTO games (bot, {columns}) SELECT ?, {columns} FROM games WHERE bot = ?"
        with self._database:
            self._database.execute(copy, [identity, entrant.identity])
            keys = ((identity, plan.key(number)) for number in plan.numbers)
            self._database.executemany(f"DELETE FROM games {_WHERE} AND {_HAD_A_FAULT}", keys)

    def games(self, plan: Plan, entrant: Entrant) -> Iterator[Game]:
        """Yield the entrant's saved games of `plan`, in its order, up to a long gap."""
        missing = 0
        for board in plan.numbers:
            game = self.game(plan, entrant, board)
            missing = 0 if game else missing + 1
            if game:
                yield game
            elif missing > _LONGEST_GAP:
                return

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

    def save_decisions(self, plan: Plan, board: int, decisions: list[Decision]) -> None:
        with self._database:
            row = *_review_key(plan, board), _packed(decisions)
            self._database.execute("INSERT OR REPLACE INTO decisions VALUES (?, ?, ?, ?, ?)", row)

    def decisions(self, plan: Plan, board: int) -> list[Decision] | None:
        """Return what the review in `plan` has found on that board, if it has come so far."""
        query = "SELECT decisions FROM decisions WHERE (reference, board, bot, score) = (?,?,?,?)"
        row = self._database.execute(query, _review_key(plan, board)).fetchone()
        return msgpack.decode(zlib.decompress(row[0]), type=list[Decision]) if row else None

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
