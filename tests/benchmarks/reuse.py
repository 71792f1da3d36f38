"""What it costs to vouch for saved games, against version 1.0.0, which did not check them."""

import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from arena.players.sources.git import check_out
from arena_bots import exact
from tests.benchmarks.figure import Figure
from tests.benchmarks.running import RELEASE, ROOT, cost, on_one_core

ROUNDS = 5


def measure(scale):
    boards = round(1000 * scale)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        check_out(ROOT, RELEASE, folder / "old")
        shutil.copy(folder / "old/bots/exact.py", folder / "old.py")
        shutil.copy(exact.__file__, folder / "new.py")
        cost([sys.executable, "-m", "compileall", "-q", folder / "old/arena", folder / "old/bots"])
        for score in "cleared", "expected":
            rounds = [one_round(folder, boards, score, f"{score}{n}") for n in range(ROUNDS)]
            yield Figure(
                f"CPU of a first run of {boards:,} `expert` games, `--score {score}`",
                f"{median(first / old for old, first, _ in rounds):.3f}x",
                f"version 1.0.0 {median(old for old, _, _ in rounds):.1f} s",
            )
            yield Figure(
                "CPU of the same command again",
                f"{median(again / first for _, first, again in rounds):.2f}x",
                f"the first run {median(first for _, first, _ in rounds):.1f} s",
            )


def one_round(folder, boards, score, name):
    """The CPU of the old version's run, of ours, and of ours again."""

    def run(version):
        code = [f"PYTHONPATH={folder / 'old'}"] if version == "old" else []
        flags = "--boards", boards, "--score", score, "--seed", "benchmark", "--jobs", 1
        command = sys.executable, "-P", "-m", "arena", "tournament", folder / f"{version}.py"
        out = folder / f"{version}-{name}"
        return cost(on_one_core("env", *code, *command, *flags, "--out", out)).cpu

    with ThreadPoolExecutor() as threads:
        old, first = threads.map(run, ["old", "new"])
    return old, first, run("new")
