"""The unit of work: one bot plays a batch of boards, under the same referee as a race."""

import time
import zlib
from collections.abc import Iterator

from msgspec import Struct, json

from arena.analysis import analyze
from arena.game import Allowance, Label, Record, Status, View, bot_seed
from arena.players import FAULTS, Fault, Outcome, Player, ask
from arena.referee import Layout, Race, commitment, deal, start_cell
from arena.replay import judge
from arena.tournament.plan import Entrant, Fixture


class Game(Struct, array_like=True, gc=False):
    board: int
    outcome: Outcome
    opened: int = 0
    turns: int = 0
    seconds: float = 0  # The bot's thinking.
    blunder: bool = False  # Whether it exploded on a needless risk.
    reason: str = ""  # For a fault.
    stderr: str = ""
    record: bytes | None = None  # Compressed JSON.
    retired: bool = False  # Not played, but counted as a loss like the bot's last.


class Batch(Struct):
    lane: int  # Which of the plan's entrants this is.
    entrant: Entrant
    allowance: Allowance
    fixtures: list[Fixture]
    keep_records: bool


def play_batch(batch: Batch, player: Player) -> Iterator[Game]:
    """It stops at a fault, so that a bot about to be retired cannot hang on every board left."""
    for fixture in batch.fixtures:
        game = play_game(batch.entrant.bot.name, player, fixture, keep_record=batch.keep_records)
        yield game
        if game.outcome in FAULTS:
            return


def play_game(name: str, player: Player, fixture: Fixture, *, keep_record: bool) -> Game:
    rules, layout = fixture.rules, _layout(fixture)
    race = Race(fixture.number, rules, b"" if fixture.mines else fixture.secret, [name], layout)
    seed = bot_seed(commitment(fixture.secret))
    opened = race.begin()
    board = race.boards[name]
    turns, seconds, fault = 0, 0.0, None
    try:
        player.start()
        while not race.over:
            turns += 1
            view = View(tuple(board.rows()), rules.mines, layout.start, seed, turns, tuple(opened))
            began = time.perf_counter()
            try:
                cells = ask(player, view)
            finally:
                seconds = round(seconds + time.perf_counter() - began, 6)
            if not cells:
                break
            opened = race.open(name, cells, seconds)
    except Fault as error:
        fault = error
    if not race.over:
        race.resign(name, seconds)

    game = Game(fixture.number, Outcome(board.status), board.opened, turns, seconds)
    if fault:
        game.outcome, game.reason, game.stderr = fault.outcome, fault.reason, fault.stderr
    if board.status is Status.EXPLODED and board.hit:
        label, _, _ = judge(analyze(View(board.rows(), rules.mines)), board.hit)
        game.blunder = label is Label.NEEDLESS_RISK
    if keep_record:
        record = race.record("tournament", start_chosen=fixture.start is not None)
        game.record = zlib.compress(json.encode(record), 1)
    return game


def unpack_record(packed: bytes) -> Record:
    return json.decode(zlib.decompress(packed), type=Record)


def _layout(fixture: Fixture) -> Layout:
    level = fixture.rules.level
    start = fixture.start or start_cell(fixture.secret, level)
    if fixture.mines:
        return Layout(level, start, fixture.mines)
    return deal(fixture.secret, level, start, no_guess=fixture.rules.no_guess)
