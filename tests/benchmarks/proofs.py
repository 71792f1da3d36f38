"""How long `explain` takes on every position of some `expert` games."""

from collections import Counter
from statistics import median
from time import process_time

from arena import Simulation, analyze, explain
from arena.analysis import sweep
from arena.game import ProofGrade
from tests.benchmarks.figure import Figure

GAMES = 100


def measure(scale):
    times, grades = [], Counter()
    for board in range(max(round(GAMES * scale), 1)):
        game = Simulation("expert", seed="proofs", board=board)
        while game.status == "playing":
            sweep.cache.clear()
            began = process_time()
            proof = explain(game.view)
            if proof:
                times.append(1000 * (process_time() - began))
                grades[proof.grade] += 1
            game.open(proof.steps[-1].safe if proof else analyze(game.view).safest)

    what = f"`explain` on {len(times):,} `expert` positions with a safe cell"
    yield Figure(f"{what}, median", f"{median(times):.1f} ms", "target 5 ms")
    yield Figure(f"{what}, worst", f"{max(times):.0f} ms", "target 500 ms")
    shares = (f"{grades[grade] / len(times):.1%} `{grade}`" for grade in ProofGrade)
    yield Figure(f"{what}, by grade", ", ".join(shares))
