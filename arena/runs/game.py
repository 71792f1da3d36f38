"""The unit of work: one bot plays a batch of boards."""

import pkgutil
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from hashlib import blake2b
from math import inf

from msgspec import Struct, json

from arena.analysis import analyze
from arena.game import CLOSED, Allowance, Cell, Label, Record, Status, View, record_json
from arena.players import (
    FAULTS,
    BotKind,
    Fault,
    LaunchedPlayer,
    Outcome,
    Player,
    ask,
    short_name,
)
from arena.replay import judge
from arena.runs.plan import Entrant, Score
from arena.simulation import Fixture, ScoredSimulation, TimedSimulation

PRINTED_CHARACTERS = 100_000  # The most that is kept of a game. The earliest goes first.

Printed = dict[int, str]
"""What a bot printed in each turn, by how many cells its moves had opened before that turn."""


Course = list[list[Cell]]
"""The moves of one game, each as the cells that were asked for."""


class LateFault(Struct, array_like=True, gc=False):
    """A fault in the play that goes on for the expected score, after the game has exploded."""

    outcome: Outcome
    reason: str
    stderr: str


class Game(Struct, array_like=True, gc=False):
    """How one bot did on one board. Only `expected` and `late_fault` count play past a mine."""

    board: int
    outcome: Outcome
    opened: int = 0
    turns: int = 0
    seconds: float = 0  # The bot's thinking time.
    blunder: bool = False  # Whether it exploded on a needless risk.
    reason: str = ""  # What went wrong, if the game ended in a fault.
    stderr: str = ""
    record: bytes | None = None  # Compressed JSON.
    is_last: bool = False  # Whether the bot was stopped after it, with boards still to play.
    moves: bytes = b""  # A hash of the cells that it opened.
    expected: float | None = None
    late_fault: LateFault | None = None
    course: Course | None = None  # Under the expected score, every move, past any mine too.
    findings: bytes | None = None  # What a `Batch.follower` found.
    printed: Printed | None = None  # What the bot printed, until that is saved.

    @property
    def fault(self) -> "Game | LateFault | None":
        """Its fault, in the game itself or in the play that went on after it."""
        return self if self.outcome in FAULTS else self.late_fault

    def differs_from(self, other: "Game") -> bool:
        """Return whether two bots' moves on this board differed, before or after a mine."""
        return (self.moves, self.expected) != (other.moves, other.expected)

    def worth(self, score: Score) -> float:
        if score is Score.EXPECTED:
            return self.expected or 0.0
        return float(self.outcome is Outcome.CLEARED)


Round = dict[int, Game]
"""The games of one board, by their bots' indexes in the plan. A bot that was stopped has none."""


class Follower(Struct):
    """A function that plays each board of a batch, given another bot's game of that board.

    It is called with the usual `play`, the player, the fixture, that game's course and `score`. It
    goes by its name, as `module:function`, since it runs in a worker.
    """

    function: str
    courses: list[Course]
    score: Score


class Batch(Struct, tag=True):
    """Some boards for one bot, with all that a worker needs to play them."""

    entrant_index: int  # The bot's index in the plan.
    entrant: Entrant
    allowance: Allowance
    fixtures: list[Fixture]
    keep_records: bool
    score: Score = Score.CLEARED
    follower: Follower | None = None
    slice_seconds: float | None = None  # The batch and its process end after this long.


def play_batch(batch: Batch, player: LaunchedPlayer) -> Iterator[Game]:
    """Play the batch's boards. Stop at a fault, so that a broken bot cannot hang on every one."""
    name = batch.entrant.bot.name
    score = batch.entrant.plays_under(batch.score)
    # What an entry prints is not kept, since it could fill the organiser's disk.
    is_heard = batch.keep_records and batch.entrant.bot.kind is not BotKind.ENTRY
    overhear = player.printed if is_heard else str
    play = partial(play_game, name, keep_record=batch.keep_records, score=score, overhear=overhear)
    deadline = time.monotonic() + (batch.slice_seconds or inf)
    for index, fixture in enumerate(batch.fixtures):
        if follower := batch.follower:
            follow = pkgutil.resolve_name(follower.function)
            game = follow(play, player, fixture, follower.courses[index], follower.score)
        else:
            game = play(player, fixture)
        if score is not batch.score:
            game.expected = game.worth(score)
        yield game
        if game.outcome in FAULTS or time.monotonic() > deadline:
            return


def play_game(
    name: str,
    player: Player,
    fixture: Fixture,
    *,
    keep_record: bool,
    score: Score = Score.CLEARED,
    overhear: Callable[[], str] = str,
) -> Game:
    """Play one board. `overhear` returns what the player printed during its last move."""
    plain = TimedSimulation(fixture)
    scored = ScoredSimulation(fixture) if score is Score.EXPECTED else None
    game = Game(fixture.number, Outcome.RESIGNED)
    course = _play_plainly(player, game, plain, scored, overhear)
    if plain.status is Status.EXPLODED:
        label, _, _ = judge(analyze(plain.view), plain.cells[-1])
        game.blunder = label is Label.NEEDLESS_RISK
        if scored:
            game.late_fault = _play_on(player, scored, course)
    if scored:
        game.expected, game.course = float(scored.score), course if keep_record else None
    if keep_record:
        game.record = zlib.compress(record_json(plain.record_as(short_name(name))), 1)
    return game


def unpack_record(packed: bytes) -> Record:
    return json.decode(zlib.decompress(packed), type=Record)


def cells_of(record: Record) -> list[Cell]:
    """Return each cell that a move opened, in order."""
    return [cell for move in record.moves for cell in move.cells]


def hash_moves(cells: Iterable[Cell]) -> bytes:
    return blake2b(json.encode(list(cells)), digest_size=8).digest()


def _play_plainly(
    player: Player,
    game: Game,
    plain: TimedSimulation,
    scored: ScoredSimulation | None,
    overhear: Callable[[], str],
) -> Course:
    """Play `plain` to its end, and fill in `game`. `scored` is given the same moves."""
    course = []
    try:
        player.start()
        while plain.status is Status.PLAYING:
            game.turns += 1
            began = time.perf_counter()
            try:
                cells = ask(player, plain.view)
            finally:
                game.seconds = round(game.seconds + time.perf_counter() - began, 6)
                if text := overhear().strip("\n"):
                    game.printed = _within_limit((game.printed or {}) | {len(plain.cells): text})
            plain.play(cells, game.seconds)
            course.append(cells)
            if scored:
                scored.play(cells, game.seconds)
        game.outcome = Outcome(plain.status)
    except Fault as fault:
        game.outcome, game.reason, game.stderr = fault.outcome, fault.reason, fault.stderr
        if plain.status is Status.PLAYING:
            plain.play([], game.seconds)
    game.opened, game.moves = plain.opened, hash_moves(plain.cells)
    return course


def _within_limit(printed: Printed) -> Printed:
    size = sum(map(len, printed.values()))
    while size > PRINTED_CHARACTERS:
        size -= len(printed.pop(next(iter(printed))))
    return printed


def _play_on(player: Player, scored: ScoredSimulation, course: Course) -> LateFault | None:
    try:
        while scored.status is Status.PLAYING:
            course.append(ask(player, scored.view))
            scored.play(course[-1], 0.0)
    except Fault as fault:
        return LateFault(fault.outcome, fault.reason, fault.stderr)
    return None


def next_turn(view: View, last: View | None) -> View:
    """Return the position as the turn after `last`, or with None as the first turn of a game."""
    before = last.rows if last else [CLOSED * view.width] * view.height
    opened = tuple(
        (x, y, int(shown))
        for y, (row, old_row) in enumerate(zip(view.rows, before, strict=True))
        if row != old_row
        for x, shown in enumerate(row)
        if shown != old_row[x]
    )
    return replace(view, turn=last.turn + 1 if last else 1, opened=opened)
