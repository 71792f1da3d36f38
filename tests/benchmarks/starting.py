"""What starting a tournament costs in an ordinary install, beside what it cost in version 1.0.0."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from arena.players.sources.git import check_out
from tests.benchmarks.figure import Figure
from tests.benchmarks.running import ROOT, cost

RELEASE = "9a40ede"
COMMAND = "tournament", "exact", "constraint", "--boards", 1, "--seed", "benchmark"


def installed(source, environment):
    """The `arena` command of a wheel that pip builds from `source`, in a new environment."""
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    subprocess.run([environment / "bin/pip", "install", "-qq", source], check=True)
    return environment / "bin/arena"


def measure(scale):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        check_out(ROOT, RELEASE, folder / "release")
        arenas = installed(ROOT, folder / "new"), installed(folder / "release", folder / "old")
        rounds = [[cost([arena, *COMMAND]).cpu for arena in arenas] for _ in range(5)]
    new, old = map(median, zip(*rounds, strict=True))
    yield Figure(
        "CPU of a one-board tournament of two bundled bots, from a wheel",
        f"{new:.2f} s, {new / old:.2f}x",
        f"version 1.0.0 {old:.2f} s",
    )
