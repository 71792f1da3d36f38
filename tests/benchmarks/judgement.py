"""How often `lookahead` clears a board, and its cost, beside the weights of version 1.0.0.

The games are saved in `build/judgement`, so a run that is stopped resumes.
"""

import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from arena.players.sources.git import check_out
from tests.benchmarks.clear_rates import describe_lead, describe_share, expected_tournament
from tests.benchmarks.figure import Figure
from tests.benchmarks.running import RELEASE, ROOT, on_one_core
from tests.bots.lookahead.positions import RELEASED

SEED = "judgement 1"  # Never fit or tune on this seed. New weights are judged on a new one.
BOTS = {"new": "lookahead", "old": f"lookahead weights={shlex.quote(RELEASED)}"}
MATCHES = {
    "`expert` boards from (3,3)": (60_000, {"start": (3, 3)}),
    "`expert` boards from a corner, classic": (60_000, {"start": (0, 0), "first_click": "safe"}),
    "`intermediate` boards": (5000, {"level": "intermediate", "start": (3, 3)}),
    "`normal` boards": (5000, {"level": "normal", "start": (3, 3)}),
}
TIMED_BOARDS = 500
ROUNDS = 5
TIMED = """
from time import process_time
from arena import Simulation
from {package} import lookahead
began = process_time()
for board in range({boards}):
    game = Simulation("expert", seed="benchmark", board=board, start=(3, 3))
    while game.status == "playing":
        game.open(lookahead.move(game.view))
print((process_time() - began) / {boards})
"""


def measure(scale):
    for place, (kind, (count, rules)) in enumerate(MATCHES.items()):
        boards, out = max(round(count * scale), 2), ROOT / "build" / "judgement" / str(place)
        report = expected_tournament(BOTS, seed=SEED, boards=boards, out=out, **rules)
        new, old = sorted(report.standings, key=lambda row: row.bot)
        yield Figure(f"Expected score on {boards:,} {kind}", expected(new), expected(old))
        yield Figure("Its lead", describe_lead(report, "new", "old"))
        yield Figure("Boards cleared", cleared(new), cleared(old))
    yield cpu(max(round(TIMED_BOARDS * scale), 2))


def expected(row):
    return describe_share(row.expected, *row.expected_interval)


def cleared(row):
    return describe_share(row.cleared / row.played, *row.interval)


def cpu(boards):
    with TemporaryDirectory() as release, ThreadPoolExecutor() as threads:
        check_out(ROOT, RELEASE, Path(release))
        versions = ["arena_bots", "bots"], [ROOT, release]
        rounds = [list(threads.map(partial(timed, boards), *versions)) for _ in range(ROUNDS)]
    return Figure(
        "CPU of an `expert` game",
        f"{median(new / old for new, old in rounds):.2f}x",
        f"version 1.0.0 {1000 * median(old for _, old in rounds):.1f} ms",
    )


def timed(boards, package, folder):
    """Return a game's mean CPU time."""
    code = TIMED.format(package=package, boards=boards)
    return float(subprocess.check_output(on_one_core(sys.executable, "-c", code), cwd=folder))
