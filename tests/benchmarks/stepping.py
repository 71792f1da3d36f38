"""What a `Simulation` and a drawn layout cost, beside the bot and the analysis."""

import random
import time
from itertools import islice
from statistics import median

from arena import Simulation, analyze
from arena.analysis import sweep
from arena_bots import exact
from tests.benchmarks.analysis import hard_positions
from tests.benchmarks.figure import Figure

ROUNDS = 7


def measure(scale):
    boards = max(round(150 * scale), 1)
    rounds = [games(range(n * boards, (n + 1) * boards)) for n in range(ROUNDS)]
    yield Figure(
        "CPU of `exact` through a `Simulation` on `expert`",
        f"{median(whole / bot for whole, bot in rounds):.2f}x",
        f"the bot alone {1000 * median(bot for _, bot in rounds) / boards:.1f} ms a game",
    )
    views = list(islice(hard_positions(), boards))
    rounds = [draws(views) for _ in range(ROUNDS)]
    yield Figure(
        "A draw from a hard `expert` position, after the first",
        f"{median(draw / analysis for draw, analysis in rounds):.2f}x",
        f"analysing it {1000 * median(analysis for _, analysis in rounds) / boards:.2f} ms",
    )


def games(boards):
    """Return the CPU time of whole games, dealing included, and the part that the bot took."""
    began, thinking = time.thread_time(), 0
    for board in boards:
        game = Simulation(seed="benchmark", board=board)
        while game.status == "playing":
            view, asked = game.view, time.thread_time()
            move = exact.move(view)
            thinking += time.thread_time() - asked
            game.open(move)
    return time.thread_time() - began, thinking


def draws(views):
    rng, drawing, analysing = random.Random(1), 0, 0
    for view in views:
        sweep.cache.clear()
        began = time.thread_time()
        analysis = analyze(view)
        analysing += time.thread_time() - began
        analysis.sample(rng)
        began = time.thread_time()
        analysis.sample(rng)
        drawing += time.thread_time() - began
    return drawing, analysing
