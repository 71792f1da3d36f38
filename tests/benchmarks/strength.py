"""How often `lookahead` and `exact` clear the same boards, and what that costs."""

from statistics import fmean

from tests.benchmarks.clear_rates import describe_gain, describe_rate, play_both, rate
from tests.benchmarks.figure import Figure

SEED = "strength 4"  # Never tune a bot on this seed.
START = (3, 3)
EXPERT_BOARDS = 300_000
OTHER_BOARDS = {"easy": 5000, "intermediate": 3000, "normal": 3000, "hard": 3000}
PUBLISHED = "54.3%, the best published (August 2022)"  # David Hill's Java solver.


def measure(scale):
    plain, strong = play_both(EXPERT_BOARDS * scale, level="expert", seed=SEED, start=START)
    boards = f"{len(strong):,} `expert` boards"
    yield Figure(f"`exact` clears, of {boards}", describe_rate(plain))
    yield Figure("`exact`, CPU for an `expert` game", cpu(plain))
    yield Figure(f"`lookahead` clears, of {boards}", describe_rate(strong), PUBLISHED)
    yield gain("expert", plain, strong)
    yield Figure("`lookahead`, CPU for an `expert` game", cpu(strong), f"`exact` {cpu(plain)}")
    slowest = max(game.slowest_move for game in strong)
    yield Figure("`lookahead`, slowest move", f"{slowest:.2f} s")
    for level, count in OTHER_BOARDS.items():
        yield gain(level, *play_both(count * scale, level=level, seed=SEED, start=START))


def cpu(games):
    return f"{1000 * fmean(game.seconds for game in games):.1f} ms"


def gain(level, plain, strong):
    return Figure(
        f"`lookahead` over `exact`, on {len(strong):,} `{level}` boards",
        describe_gain(plain, strong),
        f"`exact` clears {rate(plain):.1%}",
    )
