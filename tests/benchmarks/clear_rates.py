"""Play bots on the same boards, and sum up their games."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from statistics import NormalDist, fmean, stdev
from time import process_time
from typing import NamedTuple

from arena import Simulation, run_tournament
from arena.analysis import sweep
from arena.stats.fixed_sample import wilson

Z = NormalDist().inv_cdf(0.975)


class Game(NamedTuple):
    cleared: bool
    seconds: float  # The bot's CPU time.


def play_each(moves, boards, **options):
    """Return the games of each bot, given by its `move`. The options are a `Simulation`'s."""
    numbers = range(max(round(boards), 2))
    with ProcessPoolExecutor() as pool:
        games = pool.map(partial(play_board, moves, options), numbers, chunksize=50)
        return zip(*games, strict=True)


def play_board(moves, options, number):
    return [play(move, Simulation(board=number, **options)) for move in moves]


def play(move, game):
    sweep.cache.clear()  # Or the second bot would profit from the first one's counting.
    times = []
    while game.status == "playing":
        began = process_time()
        chosen = move(game.view)
        times.append(process_time() - began)
        game.open(chosen)
    return Game(game.status == "cleared", sum(times))


def expected_tournament(bots, **options):
    report = run_tournament(bots, score="expected", **options)
    assert not any(row.faults or row.late_faults or row.memory for row in report.standings), report
    return report


def rate(games):
    return fmean(game.cleared for game in games)


def describe_rate(games):
    return describe_share(rate(games), *wilson(sum(game.cleared for game in games), len(games)))


def describe_share(share, low, high):
    return f"{share:.2%} ({low:.2%} to {high:.2%})"


def describe_gain(plain, strong):
    return describe_difference([game.cleared for game in plain], [game.cleared for game in strong])


def describe_lead(report, bot, other):
    """Describe how far `bot` is ahead of `other` in a tournament, by the expected score."""
    games = sorted(report.games, key=lambda game: game["board"])
    olds, news = ([g["expected"] for g in games if g["bot"] == name] for name in (other, bot))
    return describe_difference(olds, news)


def describe_difference(olds, news):
    """Describe the paired difference of two bots' scores in points, with its 95% interval."""
    points = [100 * (new - old) for old, new in zip(olds, news, strict=True)]
    mean, spread = fmean(points), Z * stdev(points) / sqrt(len(points))
    return f"{mean:+.2f} points ({mean - spread:+.2f} to {mean + spread:+.2f})"
