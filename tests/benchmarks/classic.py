"""Clear rates under the classic rule, from a corner, beside the best that others have published."""

from tests.benchmarks.clear_rates import describe_gain, describe_rate, play_both
from tests.benchmarks.figure import Figure

SEED = "classic 1"  # Never tune a bot on this seed.
CORNER = (0, 0)
BOARDS = {"expert": 60_000, "8x8/10": 4000, "9x9/10": 4000, "16x16/40": 4000}
PUBLISHED = {
    "expert": "41.13%, David Hill's Java solver",
    "8x8/10": "81.79%, Tu and others",
    "9x9/10": "91.69%, MineSweeperProb",
    "16x16/40": "78.23%, MineSweeperProb",
}


def measure(scale):
    for level, count in BOARDS.items():
        rules = {"level": level, "start": CORNER, "first_click": "safe"}
        plain, strong = play_both(count * scale, seed=SEED, **rules)
        boards = f"{len(strong):,} classic `{level}` boards"
        yield Figure(f"`lookahead` clears, of {boards}", describe_rate(strong), PUBLISHED[level])
        yield Figure(
            f"`exact` clears, of {boards}",
            describe_rate(plain),
            f"`lookahead` {describe_gain(plain, strong)}",
        )
