"""The unit of work: one bot plays a batch of boards, under the same referee as a race."""

import time
import zlib
from collections.abc import Iterator

from msgspec import Struct, json

from arena.analysis import analyze
from arena.game import Allowance, Label, Record, Status
from arena.players import FAULTS, Fault, Outcome, Player, ask
from arena.replay import judge
from arena.simulation import Fixture, TimedSimulation
from arena.tournament.plan import Entrant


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
    simulation = TimedSimulation(fixture)
    turns, seconds, fault = 0, 0.0, None
    try:
        player.start()
        while simulation.status is Status.PLAYING:
            turns += 1
            began = time.perf_counter()
            try:
                cells = ask(player, simulation.view)
            finally:
                seconds = round(seconds + time.perf_counter() - began, 6)
            simulation.play(cells, seconds)
    except Fault as error:
        fault = error
        if simulation.status is Status.PLAYING:
            simulation.play([], seconds)

    game = Game(fixture.number, Outcome(simulation.status), simulation.opened, turns, seconds)
    if fault:
        game.outcome, game.reason, game.stderr = fault.outcome, fault.reason, fault.stderr
    if simulation.status is Status.EXPLODED:
        label, _, _ = judge(analyze(simulation.view), simulation.cells[-1])
        game.blunder = label is Label.NEEDLESS_RISK
    if keep_record:
        game.record = zlib.compress(json.encode(simulation.record_as(name)), 1)
    return game


def unpack_record(packed: bytes) -> Record:
    return json.decode(zlib.decompress(packed), type=Record)
