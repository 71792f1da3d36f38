"""Clear rates under the classic rule, from a corner, beside the best that others have published."""

from arena_bots import exact, lookahead
from tests.benchmarks.clear_rates import describe_gain, describe_rate, play_each
from tests.benchmarks.figure import Figure

DEAL = {"seed": "classic 1", "start": (0, 0), "first_click": "safe"}  # Never tune on this seed.
BOARDS = 4000
EXPERT_BOARDS = 60_000  # For `exact` alone, since `judgement` measures `lookahead` there.
PUBLISHED = {
    "8x8/10": "81.79%, Tu and others",
    "9x9/10": "91.69%, MineSweeperProb",
    "16x16/40": "78.23%, MineSweeperProb",
}


def measure(scale):
    for level, published in PUBLISHED.items():
        plain, strong = play_each([exact.move, lookahead.move], BOARDS * scale, level=level, **DEAL)
        boards = f"{len(strong):,} classic `{level}` boards"
        yield Figure(f"`lookahead` clears, of {boards}", describe_rate(strong), published)
        yield Figure(
            f"`exact` clears, of {boards}",
            describe_rate(plain),
            f"`lookahead` {describe_gain(plain, strong)}",
        )
    (plain,) = play_each([exact.move], EXPERT_BOARDS * scale, level="expert", **DEAL)
    yield Figure(f"`exact` clears, of {len(plain):,} classic `expert` boards", describe_rate(plain))
