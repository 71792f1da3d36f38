"""The size of a large contest's site, and the time that it takes beside the games."""

import random
import tempfile
import time
from functools import partial
from pathlib import Path

import arena
from tests.benchmarks.figure import Figure
from tests.benchmarks.running import cost
from tests.programs import ARENA

BOTS = 30


def entrant(view, slips):
    """`exact`, but for this share of its turns, in which it opens any cell that may be safe."""
    analysis, dice = arena.analyze(view), random.Random(f"{view.seed} {view.turn} {slips}")
    if dice.random() < slips and (guesses := list(analysis.guesses())):
        return dice.choice(guesses)[0]
    return analysis.safe or analysis.safest


def measure(scale):
    boards = round(1000 * scale)
    bots = {f"entry {n + 1}": partial(entrant, slips=n / 50) for n in range(BOTS)}
    with tempfile.TemporaryDirectory() as name:
        folder, began = Path(name), time.perf_counter()
        arena.run_tournament(bots, boards=boards, seed="benchmark", out=folder / "results")
        played = time.perf_counter()
        cost([*ARENA, "report", folder / "results", "--html", folder / "site"])
        written = time.perf_counter()
        size = sum(path.stat().st_size for path in (folder / "site").rglob("*.*"))
    yield Figure(
        f"The site of {BOTS} bots on {boards:,} `expert` boards",
        f"{size / 1e6:.1f} MB, written in {written - played:.0f} s",
        f"played in {played - began:.0f} s",
    )
