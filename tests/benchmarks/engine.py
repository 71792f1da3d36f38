"""How fast the engine plays a whole game, how well, and what it costs to compile and to load."""

import os
import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

from arena import Simulation, View, load_engine, play_out
from arena_bots import exact
from tests.benchmarks.figure import Figure

SEED = "engine 1"  # Never tune the policy on this seed.
ROUNDS = 7
BLANK = ["H" * 30] * 16
TIME_A_LOAD = """
import time, arena
began = time.process_time()
arena.load_engine(lambda note: None)
print(time.process_time() - began)
"""


def measure(scale):
    load_engine()
    boards, games = max(round(100 * scale), 1), max(round(5000 * scale), 1)
    rounds = [(seconds_of_exact(n, boards), seconds_of_engine(n, games)) for n in range(ROUNDS)]
    slow, quick = map(median, zip(*rounds, strict=True))
    yield Figure(
        "A whole `expert` game in the engine, dealing included",
        f"{1000 * quick:.3f} ms, {median(a / b for a, b in rounds):.0f} times faster",
        f"`exact` through a `Simulation` {1000 * slow:.1f} ms",
    )
    games = max(round(200_000 * scale), 2)
    for first_click, cell, where in (
        ("zero", (3, 3), "(3,3)"),
        ("safe", (0, 0), "a corner, classic"),
    ):
        (scores,) = play_out(View(BLANK, 99, first_click=first_click), [cell], games, seed=SEED)
        mean, margin = scores.mean(), 1.96 * scores.std() / games**0.5
        yield Figure(
            f"The engine clears, of {games:,} `expert` boards from {where}",
            f"{mean:.2%} ({mean - margin:.2%} to {mean + margin:.2%})",
        )
    with TemporaryDirectory() as cache:
        first, *later = (seconds_to_load(cache) for _ in range(4))
    yield Figure(
        "CPU to compile the engine, once",
        f"{first:.1f} s",
        f"to load it from the cache {median(later):.2f} s",
    )


def seconds_of_exact(round_number, boards):
    began = time.thread_time()
    for board in range(round_number * boards, (round_number + 1) * boards):
        game = Simulation(seed=SEED, board=board, start=(3, 3))
        while game.status == "playing":
            game.open(exact.move(game.view))
    return (time.thread_time() - began) / boards


def seconds_of_engine(round_number, games):
    began = time.thread_time()
    play_out(View(BLANK, 99), [(3, 3)], games, seed=round_number)
    return (time.thread_time() - began) / games


def seconds_to_load(cache):
    environment = os.environ | {"NUMBA_CACHE_DIR": cache}
    return float(subprocess.check_output([sys.executable, "-c", TIME_A_LOAD], env=environment))
