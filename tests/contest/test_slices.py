"""Many bots take turns in the workers, and a slow or broken one holds up no other."""

import pytest
from msgspec import structs

from arena.players import Outcome
from arena.runs.game import Game
from arena.runs.plan import RunKind
from arena.runs.pools.pool import Delivery
from tests.runs.test_schedule import plan_for, play_all


class TimedPool:
    """Plays on a clock of its own. A game of bot `n` takes `seconds[n]`, and ends in `outcome`."""

    batch_seconds, size = 0.2, 2

    def __init__(self, seconds, outcome=lambda bot: Outcome.CLEARED):
        self.seconds, self.outcome = seconds, outcome
        self.now, self.running, self.ended = 0.0, [], [[] for _ in seconds]

    def submit(self, batch):
        bot, boards = batch.entrant_index, [fixture.number for fixture in batch.fixtures]
        each, outcome = self.seconds[bot], self.outcome(bot)
        count = int(batch.slice_seconds / each) + 1 if outcome is Outcome.CLEARED else 1
        games = [Game(board, outcome, seconds=each) for board in boards[:count]]
        self.running.append((self.now + each * len(games), Delivery(bot, games, boards[count:])))
        assert len(self.running) <= self.size

    def collect(self):
        self.running.sort(key=lambda pair: pair[0])
        self.now, delivery = self.running.pop(0)
        self.ended[delivery.entrant_index] += [self.now] * len(delivery.games)
        return [delivery]


def play(pool, boards):
    plan = plan_for(*["random"] * len(pool.seconds), boards=boards)
    plan, told = structs.replace(plan, kind=RunKind.CONTEST), {}
    played = list(play_all(plan, pool, advance=lambda done: told.update({done: pool.now})))
    assert [{game.board for game in games.values()} for games in played] == [
        {n} for n in range(boards)
    ]
    return told


def test_the_others_finish_while_a_slow_entry_plays_its_first_games():
    play(pool := TimedPool([30, 0.01, 0.01, 0.01]), boards=100)
    assert [len(times) for times in pool.ended] == [100] * 4
    assert max(times[-1] for times in pool.ended[1:]) < 4
    assert pool.now <= 1.02 * 30 * 100 / pool.size


def test_an_entry_that_is_sure_to_be_stopped_plays_no_further():
    pool = TimedPool([0.01, 5, 5], lambda bot: Outcome.CLEARED if bot else Outcome.TIMEOUT)
    play(pool, boards=50)
    assert [len(times) for times in pool.ended] == [20, 50, 50]


def test_progress_moves_evenly_although_the_last_entry_starts_late():
    told = play(pool := TimedPool([0.01] * 20), boards=100)
    assert list(told) == sorted(told)
    assert (told[50], told[100]) == pytest.approx((pool.now / 2, pool.now))
