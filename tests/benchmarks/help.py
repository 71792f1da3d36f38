"""How long `arena --help` takes, beside an empty typer program's."""

import sys
from statistics import median

from tests.benchmarks.figure import Figure
from tests.benchmarks.running import cost
from tests.programs import ARENA

EMPTY = [sys.executable, "-c", "import typer; typer.run(lambda: None)", "--help"]


def measure(scale):
    pairs = [(cost([*ARENA, "--help"]), cost(EMPTY)) for _ in range(max(3, round(20 * scale)))]
    ours, empty = (median(run.seconds for run in runs) for runs in zip(*pairs, strict=True))
    yield Figure(
        "`arena --help`, median",
        f"{1000 * ours:.0f} ms, {ours / empty:.2f}x",
        f"empty typer program {1000 * empty:.0f} ms",
    )
