"""What a review costs, beside a comparison of the same two bots on the same boards."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from arena import load_engine
from tests.benchmarks.figure import Figure
from tests.benchmarks.running import cost, tournament
from tests.programs import ARENA

ROUNDS = 3


def measure(scale):
    boards = round(300 * scale)
    flags = "--boards", boards, "--score", "expected", "--jobs", 1
    review = *ARENA, "review", "exact", "--seed", "benchmark"

    def one_round():
        # A comparison stops once it is sure, so a tournament plays its games on all of the boards.
        with ThreadPoolExecutor() as threads:  # Side by side, so that both meet the same noise.
            compared = threads.submit(tournament, "exact", "lookahead", *flags)
            return cost([*review, *flags, "--limit", 0]).cpu, compared.result().cpu

    rounds = [one_round() for _ in range(ROUNDS)]
    yield Figure(
        f"CPU of a review's table for `exact` on {boards:,} `expert` boards",
        f"{median(table / games for table, games in rounds):.2f}x",
        f"the games of a comparison {median(games for _, games in rounds):.1f} s",
    )
    load_engine()
    with tempfile.TemporaryDirectory() as folder:
        whole = cost([*review, "--save", folder, "--boards", round(1000 * scale)])
    yield Figure(
        "`arena review exact` with the default settings",
        f"{whole.seconds:.0f} s",
        f"{whole.cpu:.0f} s of CPU",
    )
