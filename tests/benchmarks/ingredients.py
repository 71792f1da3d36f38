"""What the networks of `lookahead` are worth."""

from tests.benchmarks.clear_rates import describe_lead, expected_tournament
from tests.benchmarks.figure import Figure

SEED = "ingredients 1"  # Never fit or tune on this seed.
BOARDS = 2000  # The other ingredients are too small to show on so few.


def measure(scale):
    boards = max(round(BOARDS * scale), 2)
    bots = {"whole": "lookahead", "plain": "lookahead networks=false"}
    report = expected_tournament(bots, seed=SEED, boards=boards, start=(3, 3))
    yield Figure(
        f"`lookahead` over `{bots['plain']}`, on {boards:,} `expert` boards",
        describe_lead(report, "whole", "plain"),
    )
