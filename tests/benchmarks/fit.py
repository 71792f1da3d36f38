"""How many play-outs a fit gets from a CPU-second, beside a release that had no engine."""

import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from arena.players.sources.git import check_out
from tests.benchmarks.figure import Figure
from tests.benchmarks.running import RELEASE, ROOT

ROUNDS = 3
# Both play the same `expert` boards from (3,3). The time includes playing the boards and working
# out the networks' inputs, but not the imports or the loading of the engine.
TIMED = """
import sys, time
{set_up}
boards = range(*map(int, sys.argv[1:]))
began = time.process_time()
trials = {play}
seconds = time.process_time() - began
print(sum(trial.scores.size for trial in trials) / seconds, len(trials) / seconds)
"""
THEN = TIMED.format(
    set_up="from bots.fitting.contests import play_contests",
    play="play_contests('expert', 'benchmark', boards)",
)
NOW = TIMED.format(
    set_up="from arena import load_engine; load_engine()\n"
    "from arena_bots.fitting.trials import FitPlan, play_trials",
    play="play_trials(FitPlan('benchmark', ('expert',), ('zero',)), 1, boards, None)",
)


def measure(scale):
    boards = max(round(25 * scale), 3)
    with TemporaryDirectory() as release:
        check_out(ROOT, RELEASE, Path(release))
        rounds = [
            [*rates(NOW, ROOT, n * boards, boards), *rates(THEN, release, n * boards, boards)]
            for n in range(ROUNDS)
        ]
    play_outs, positions, old_play_outs, old_positions = map(median, zip(*rounds, strict=True))
    ratio = median(new / old for new, _, old, _ in rounds)
    yield Figure(
        "A fit's play-outs in a CPU-second, on `expert`",
        f"{play_outs:,.0f}, of {positions:.1f} positions: {ratio:.0f} times as many",
        f"{old_play_outs:,.0f}, of {old_positions:.1f} positions, at {RELEASE}",
    )


def rates(code, folder, first, boards):
    command = [sys.executable, "-c", code, str(first), str(first + boards)]
    return map(float, subprocess.check_output(command, cwd=folder).split())
