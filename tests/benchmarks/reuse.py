"""What it costs to save each game, and to count saved games again."""

import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from arena_bots import exact
from tests.benchmarks.figure import Figure
from tests.benchmarks.running import cost, on_one_core
from tests.programs import ARENA

ROUNDS = 5


def measure(scale):
    boards = round(1000 * scale)
    with tempfile.TemporaryDirectory() as scratch:
        bot = Path(shutil.copy(exact.__file__, Path(scratch, "mine.py")))
        rounds = [one_round(bot, boards, bot.with_name(f"out{n}")) for n in range(ROUNDS)]
    yield Figure(
        f"CPU of {boards:,} `expert` games with `--out`",
        f"{median(saved / plain for plain, saved, _ in rounds):.3f}x",
        f"without it {median(plain for plain, _, _ in rounds):.1f} s",
    )
    yield Figure(
        "CPU of the same command again, with `--resume`",
        f"{median(again / saved for _, saved, again in rounds):.2f}x",
        f"the first run {median(saved for _, saved, _ in rounds):.1f} s",
    )


def one_round(bot, boards, out):
    """The CPU of a run that saves nothing, of one that saves its games, and of resuming that."""

    def run(flags):
        command = *ARENA, "tournament", bot, "--boards", boards, "--seed", "benchmark", "--jobs", 1
        return cost(on_one_core(*command, *flags)).cpu

    with ThreadPoolExecutor() as threads:
        plain, saved = threads.map(run, [[], ["--out", out]])
    return plain, saved, run(["--out", out, "--resume"])
