"""Pick each bot's faults and losses that are worth showing, and describe them for its page."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from arena.game import Proof, Record, counted
from arena.players import Outcome
from arena.replay import Replay, analyze_with_start, judged_step
from arena.reports import (
    Block,
    Card,
    Figures,
    Output,
    Redactor,
    Sentence,
    Tone,
    proof_blocks,
    remarks,
)
from arena.runs import LATE, BotStanding, Game, Plan, Results, Round, cells_of

_LOSSES = 4
_FAULTS = 2


class Loss(NamedTuple):
    """A lost game. They sort by what they teach: a blunder, and then a board that many cleared."""

    blunder: bool
    cleared_by: int  # How many rivals cleared the board.
    earliness: int
    game: Game


class Highlights:
    """Picks from the rounds that it is given. Bots are known by their index in the plan."""

    def __init__(self, results: Results, plan: Plan, redactor: Redactor) -> None:
        self._results = results
        self._plan = plan
        self._redactor = redactor
        self._faults: list[list[Game]] = [[] for _ in plan.entrants]
        self._losses: list[list[Loss]] = [[] for _ in plan.entrants]
        self._seen = 0

    def add(self, games: Round) -> None:
        self._seen += 1
        winners = sum(game.outcome is Outcome.CLEARED for game in games.values())
        for bot, game in games.items():
            faults, losses = self._faults[bot], self._losses[bot]
            if game.fault and len(faults) < _FAULTS:
                faults.append(game)
            elif game.outcome in (Outcome.EXPLODED, Outcome.RESIGNED):
                loss = Loss(game.blunder, winners, -self._seen, game)
                (heapq.heappush if len(losses) < _LOSSES else heapq.heappushpop)(losses, loss)

    def losses(self, bot: int) -> list[Loss]:
        return sorted(self._losses[bot], reverse=True)

    def record(self, bot: int, board: int) -> Record:
        record = self._results.record(self._plan, self._plan.entrants[bot], board)
        assert record
        return record

    def fault_cards(self, bot: int) -> Iterator[tuple[Game, Card]]:
        name = self._plan.entrants[bot].bot.name
        for game in self._faults[bot]:
            fault = game.late_fault or game
            when = f"in turn {game.turns}" if fault is game else LATE
            reason = Sentence(self._redactor.text(fault.reason, of=name))
            output = Output(self._redactor.output(fault.stderr, of=name))
            title = f"Board {game.board}: {fault.outcome} {when}"
            yield game, Card(title, [one for one in (reason, output) if one.text], Tone.BAD)

    def loss_cards(self, bot: int) -> Iterator[tuple[Game, Card]]:
        rivals = len(self._plan.entrants) - 1
        for _, cleared_by, _, game in self.losses(bot):
            context = f"With {counted(game.opened, 'cell')} open."
            if rivals:
                context += f" Cleared by {cleared_by} of {counted(rivals, 'rival')}."
            how, proof = _how_it_was_lost(game, self.record(bot, game.board))
            blocks = [*proof_blocks(proof), Sentence(context, Tone.QUIET)]
            yield game, Card(f"Board {game.board}: {how}", blocks)


def standing_blocks(standing: BotStanding, field: int) -> Iterator[Block]:
    """Yield how one bot did, among a `field` of that many."""
    low, high = standing.score_interval
    score = "cleared" if standing.expected is None else "is expected to clear"
    yield Sentence(
        f"It ranks {standing.rank} of {field}, and {score} {standing.score:.1%} of the boards "
        f"(95% interval {100 * low:.1f} to {100 * high:.1f}).",
        Tone.STRONG,
    )
    counts = {
        "Cleared": standing.cleared,
        "Lost on a guess": standing.bad_luck,
        "Lost to a blunder": standing.blunders,
        "Resigned": standing.resigned,
        "Faults": standing.faults,
    }
    yield Figures({label: f"{count:,}" for label, count in counts.items()})
    yield from map(Sentence, remarks([standing]))


def _how_it_was_lost(game: Game, record: Record) -> tuple[str, Proof | None]:
    """Give the odds of a fatal move, so that the reader can tell a poor guess from bad luck."""
    if game.outcome is Outcome.RESIGNED:
        return f"resigned, by answering turn {game.turns} with no cell", None
    *before, cell = cells_of(record)
    analysis = analyze_with_start(Replay(record, record.players[0]).view(len(before)))
    step = judged_step(analysis, cell, 0, exploded=True, safe_on_offer=False)
    return f"{cell[0]},{cell[1]} was a {step}", step.proof
