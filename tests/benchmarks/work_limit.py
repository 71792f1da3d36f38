"""How many steps hard positions take to analyse, and how long it takes to reach the work limit."""

from statistics import median
from time import process_time

from arena import Simulation, analyze
from arena_bots.lookahead import analyze_enough
from tests.analysis.positions import lattice, scattered
from tests.benchmarks.figure import Figure

LARGE = "200x200/8250"  # This is the density of `expert`.
LATTICES = 300


def measure(scale):
    yield Figure(f"The hardest guess of one game on `{LARGE}`", f"{max(guess_steps()):,} steps")

    seeds = range(max(round(LATTICES * scale), 1))
    steps = [analyze(lattice(seed, 16, mines=50)).work for seed in seeds]
    yield Figure(
        f"{len(steps):,} lattices of `16x16/50`",
        f"median {median(steps):,.0f} steps, worst {max(steps):,}",
    )

    made_up = {
        "A lattice of `40x40/500`": lattice(0, 40, mines=500),
        f"`{LARGE}` with about 8,000 random cells open": scattered(0, 200, 200, 8250, 8000),
    }
    for name, view in made_up.items():
        began = process_time()
        analysis = analyze(view)
        result = "too large" if analysis.too_large else f"{analysis.work:,} steps"
        yield Figure(name, f"{result}, in {process_time() - began:.1f} s of CPU")


def guess_steps():
    """Play one large game by the lowest risk, and yield the steps of each guess's analysis."""
    game = Simulation(LARGE, seed="work limit")
    while game.status == "playing":
        analysis = analyze_enough(game.view)
        if not analysis.safe:
            yield analysis.work
        game.open(analysis.safe or analysis.safest)
