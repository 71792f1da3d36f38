"""How often `exact` clears a board, how much more often `lookahead` does, and what that costs."""

from statistics import fmean

from arena_bots import exact, lookahead
from tests.benchmarks.clear_rates import describe_gain, describe_rate, play_each, rate
from tests.benchmarks.figure import Figure

DEAL = {"seed": "strength 4", "start": (3, 3)}  # Never tune a bot on this seed.
EXACT_BOARDS = 300_000
TIMED_BOARDS = 1000
BOARDS = {"easy": 5000, "intermediate": 3000, "normal": 3000, "hard": 3000, "expert": 5000}


def measure(scale):
    for level, count in BOARDS.items():
        plain, strong = play_each([exact.move, lookahead.move], count * scale, level=level, **DEAL)
        yield Figure(
            f"`lookahead` over `exact`, on {len(strong):,} `{level}` boards",
            describe_gain(plain, strong),
            f"`exact` clears {rate(plain):.1%}",
        )
    (plain,) = play_each([exact.move], EXACT_BOARDS * scale, level="expert", **DEAL)
    yield Figure(f"`exact` clears, of {len(plain):,} `expert` boards", describe_rate(plain))
    yield cpu(TIMED_BOARDS * scale)


def cpu(boards):
    """Time the two bots on each board in turn, so that both meet the same noise."""
    both = play_each([exact.move, lookahead.move], boards, level="expert", **DEAL)
    plain, strong = (fmean(game.seconds for game in games) for games in both)
    return Figure(
        "CPU of an `expert` game of `lookahead`",
        f"{strong / plain:.1f}x",
        f"`exact` {1000 * plain:.1f} ms",
    )
