"""Only played boards count, and only a bot that does not work at all is stopped."""

import pytest
from msgspec import structs

from arena.players import Outcome
from arena.runs.game import Game
from arena.runs.plan import RunKind, Score
from arena.runs.pools.pool import Delivery
from arena.stats.fixed_sample import wilson
from arena.tournament.tally import Tally
from arena.tournament.verdict import ComparisonTally
from tests.runs.test_schedule import plan_for, play_all

OUTCOMES = {"c": Outcome.CLEARED, "r": Outcome.RESIGNED, "f": Outcome.CRASHED}


class ScriptedPool:
    """Each bot's games repeat its script: `c` is cleared, `r` resigned and `f` a fault."""

    batch_seconds, size = 1, 1

    def __init__(self, scripts):
        self.scripts, self.batch = scripts, None

    @property
    def has_space(self):
        return self.batch is None

    def submit(self, batch):
        self.batch = batch

    def collect(self):
        batch, self.batch = self.batch, None
        script = self.scripts[batch.entrant_index]
        letters = {one.number: script[one.number % len(script)] for one in batch.fixtures}
        games = [Game(n, OUTCOMES[c], expected=float(c == "c")) for n, c in letters.items()]
        return [Delivery(batch.entrant_index, games, [])]


def summary_of(*scripts, boards=100, **changes):
    plan = structs.replace(plan_for(*["random"] * len(scripts), boards=boards), **changes)
    tally = (ComparisonTally if plan.details else Tally)(plan)
    tally.count(play_all(plan, ScriptedPool(scripts)))
    return tally.summary()


def test_a_bot_with_long_runs_of_faults_scores_as_its_twin_that_resigns():
    summary = summary_of("f" * 19 + "c", "r" * 19 + "c")
    assert [(row.rank, row.played, row.cleared) for row in summary.standings] == [(1, 100, 5)] * 2


@pytest.mark.parametrize("score", Score)
def test_a_stopped_bot_ranks_last_and_is_tested_on_the_boards_that_it_played(score):
    summary = summary_of("f", "r", "c" * 10 + "r" * 90, score=score)
    stopped = summary.standings[-1]
    assert (stopped.bot, stopped.rank, stopped.played, stopped.retired_at) == ("random", 3, 20, 20)
    assert (stopped.interval, summary.boards) == (wilson(0, 20), 100)
    assert [(pair.only_bot, pair.difference) for pair in summary.pairs] == [
        (10, 0.1),
        (10, 0.5),
        (0, 0),
    ]


@pytest.mark.parametrize(
    ("new", "old", "verdict"),
    [("f", "r", "fail"), ("f", "f", "fail"), ("c", "f", "undecided"), ("c", "ffr", "undecided"),
     ("c", "rrf", "pass")],
)  # fmt: skip
def test_a_comparison_fails_a_stopped_bot_and_passes_none_against_a_broken_one(new, old, verdict):
    summary = summary_of(new, old, kind=RunKind.COMPARE, details={"margin": 0.5})
    assert (summary.verdict, summary.boards <= 20) == (verdict, True)
