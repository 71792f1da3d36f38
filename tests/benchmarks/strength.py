"""How often `lookahead` and `exact` clear the same boards, and what that costs."""

import hmac
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from statistics import NormalDist, fmean, stdev
from time import process_time
from typing import NamedTuple

from arena import View
from arena.analysis import sweep
from arena.game.level import LEVELS
from arena.game.status import Status
from arena.referee.board import Board
from arena.referee.layout import layouts
from arena.tournament.statistics.fixed_sample import wilson
from bots import exact, lookahead
from tests.benchmarks.figure import Figure

SEED = "strength 4"  # Never tune a bot on this seed.
START = (3, 3)
EXPERT_BOARDS = 300_000
OTHER_BOARDS = {"easy": 5000, "intermediate": 3000, "normal": 3000, "hard": 3000}
RECORD = 0.543  # David Hill's Java solver.
Z = NormalDist().inv_cdf(0.975)


class Game(NamedTuple):
    cleared: bool
    seconds: float  # Of CPU, in the bot.
    slowest_move: float


def measure(scale):
    plain, strong = play_both("expert", EXPERT_BOARDS * scale)
    boards = f"{len(strong):,} `expert` boards"
    yield Figure(
        f"`exact` clears, of {boards}",
        describe_rate(plain),
        "",
    )
    yield cpu("exact", plain, "", 10)
    yield Figure(
        f"`lookahead` clears, of {boards}",
        describe_rate(strong),
        f"{RECORD:.1%}, the best published",
    )
    low, _ = interval(strong)
    yield Figure(
        "`lookahead` clears at least, by its 95% interval",
        f"{low:.2%}",
        f"{RECORD:.1%}, the best published",
    )
    yield gain("expert", plain, strong, 3)
    yield cpu("lookahead", strong, f"`exact` {cpu_ms(plain):.1f} ms", 25)
    slowest = max(game.slowest_move for game in strong)
    yield Figure("`lookahead`, slowest move", f"{slowest:.2f} s", "")
    for name, count in OTHER_BOARDS.items():
        yield gain(name, *play_both(name, count * scale), 0)


def play_both(level_name, boards):
    """The games of `exact` and those of `lookahead`, on the same boards."""
    numbers = range(max(round(boards), 2))
    with ProcessPoolExecutor() as pool:
        pairs = pool.map(partial(play_board, LEVELS[level_name]), numbers, chunksize=50)
        return zip(*pairs, strict=True)


def play_board(level, number):
    secret = hmac.digest(SEED.encode(), f"board {number}".encode(), "sha256")
    layout = next(layouts(secret, level, START))
    return play(exact.move, layout), play(lookahead.move, layout)


def play(move, layout):
    sweep.cache.clear()  # Or the second bot would profit from the first one's counting.
    board = Board(layout.level, layout)
    board.open([layout.start])
    times = []
    while board.status is Status.PLAYING:
        view = View(board.rows(), layout.level.mines)
        began = process_time()
        chosen = move(view)
        times.append(process_time() - began)
        board.open(chosen if isinstance(chosen, list) else [chosen])
    return Game(board.status is Status.CLEARED, sum(times), max(times, default=0))


def rate(games):
    return fmean(game.cleared for game in games)


def interval(games):
    return wilson(sum(game.cleared for game in games), len(games))


def describe_rate(games):
    low, high = interval(games)
    return f"{rate(games):.2%} ({low:.2%} to {high:.2%})"


def cpu_ms(games):
    return 1000 * fmean(game.seconds for game in games)


def cpu(bot, games, baseline, limit):
    spent = cpu_ms(games)
    what = f"`{bot}`, CPU for an `expert` game"
    return Figure(what, f"{spent:.1f} ms", baseline)


def gain(level_name, plain, strong, target):
    """The paired difference in points, with its 95% interval."""
    points = [100 * (new.cleared - old.cleared) for old, new in zip(plain, strong, strict=True)]
    mean, spread = fmean(points), Z * stdev(points) / sqrt(len(points))
    return Figure(
        f"`lookahead` over `exact`, on {len(points):,} `{level_name}` boards",
        f"{mean:+.2f} points ({mean - spread:+.2f} to {mean + spread:+.2f})",
        f"`exact` clears {rate(plain):.1%}",
    )
