"""How often `exact` clears a board, how much more often `lookahead` does, and what that costs."""

from statistics import fmean

from arena_bots import exact, lookahead
from tests.benchmarks.clear_rates import describe_gain, describe_rate, play_each, rate
from tests.benchmarks.figure import Figure

DEAL = {"seed": "strength 4", "start": (3, 3)}  # Never tune a bot on this seed.
EXACT_BOARDS = 300_000
BOARDS = {"easy": 5000, "intermediate": 3000, "normal": 3000, "hard": 3000, "expert": 5000}


def measure(scale):
    for level, count in BOARDS.items():
        plain, strong = play_each([exact.move, lookahead.move], count * scale, level=level, **DEAL)
        yield Figure(
            f"`lookahead` over `exact`, on {len(strong):,} `{level}` boards",
            describe_gain(plain, strong),
            f"`exact` clears {rate(plain):.1%}",
        )
        if level == "expert":
            slowest = max(game.slowest_move for game in strong)
            yield Figure("`lookahead`, CPU for such a game", cpu(strong), f"`exact` {cpu(plain)}")
            yield Figure("`lookahead`, slowest move", f"{slowest:.2f} s")
    (plain,) = play_each([exact.move], EXACT_BOARDS * scale, level="expert", **DEAL)
    yield Figure(f"`exact` clears, of {len(plain):,} `expert` boards", describe_rate(plain))


def cpu(games):
    return f"{1000 * fmean(game.seconds for game in games):.1f} ms"
