"""How long `evaluate` takes, how well its play-outs choose, and how often its intervals hold."""

import time
from itertools import count, islice
from statistics import fmean, median, stdev

import numpy as np

from arena import evaluate, load_engine, play_out
from arena.evaluation.candidates import shortlist
from tests.benchmarks.figure import Figure
from tests.evaluation.positions import real_guesses

SEED = "evaluation 2"
ENDGAME = 2000  # The most layouts of an endgame.
OPENING = 400  # An opening has more closed cells than this.
REFERENCE = 20_000  # Layouts for each cell in the far larger sample.


def measure(scale):
    load_engine()
    yield speed(max(round(40 * scale), 1))
    yield choice(max(round(200 * scale), 2))
    yield from coverage(max(round(16 * scale), 1))


def one_a_board(wanted):
    """Yield the first `wanted` guess of each `expert` game, so that they are independent."""
    for board in count():
        yield from islice(filter(wanted, real_guesses("expert", [board], SEED)), 1)


def is_middle_game(position):
    return position.layouts > ENDGAME and len(position.view.closed()) <= OPENING


def speed(positions):
    seconds = []
    for position in islice(one_a_board(is_middle_game), positions):
        began = time.thread_time()
        evaluate(position.view)
        seconds.append(time.thread_time() - began)
    return Figure(
        f"CPU of a default `evaluate`, on {positions} `expert` middle games",
        f"median {median(seconds):.2f} s, slowest {max(seconds):.2f} s",
    )


def choice(positions):
    """Measure what the play-outs' choice costs in endgames.

    Endgames with fewer than ten layouts are left out, since few of them offer a choice.
    """
    endgames = one_a_board(lambda position: 10 <= position.layouts <= ENDGAME)
    costs = []
    while len(costs) < positions:
        position = next(endgames)
        chosen = evaluate(position.view, search=False).best
        truth = evaluate(position.view, also=[chosen])
        if truth.exact:
            costs.append((truth.guess(chosen).cost, truth.guess(position.analysis.safest).cost))
    chosen, safest = zip(*costs, strict=True)
    return Figure(
        f"Points that the play-outs' choice gives away, with no search, in {positions} endgames",
        mean_in_points(chosen),
        f"the safest cell {mean_in_points(safest)}",
    )


def mean_in_points(costs):
    return f"{100 * fmean(costs):.2f} ± {196 * stdev(costs) / len(costs) ** 0.5:.2f}"


def coverage(positions):
    seeds = {1000: range(10), 10_000: range(1)}  # The seeds for each number of play-outs.
    covered = {play_outs: [] for play_outs in seeds}
    for position in islice(one_a_board(is_middle_game), positions):
        view, cells = position.view, shortlist(position)
        means = np.nanmean(play_out(view, cells, REFERENCE, seed="reference"), axis=1)
        wins = {c: (1 - position.risk(c)) * mean for c, mean in zip(cells, means, strict=True)}
        for play_outs, some_seeds in seeds.items():
            for seed in some_seeds:
                best, *others = evaluate(view, play_outs=play_outs, seed=seed, search=False).guesses
                for guess in others:
                    low, high = guess.cost_interval
                    cost = max(wins[best.cell] - wins[guess.cell], 0)
                    covered[play_outs].append((low <= cost <= high, cost))
    for play_outs, cases in covered.items():
        # A cost of nothing is nearly always covered, since no interval reaches below it.
        costly = [held for held, cost in cases if cost > 0.01]
        yield Figure(
            f"Cost intervals at `play_outs={play_outs}` that hold the cost on {REFERENCE:,}",
            f"{fmean(held for held, _ in cases):.1%} of {len(cases):,}",
            f"{fmean(costly or [1]):.1%} of the {len(costly):,} that cost over a point",
        )
