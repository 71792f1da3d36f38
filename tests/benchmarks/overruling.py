"""A cheap estimate of what `search` gains, for comparing ideas.

`lookahead` plays, and wherever `search` would guess otherwise, both cells are played out on fresh
layouts. The engine then plays on, as it did when `search` chose, so this may flatter.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial

from arena import Simulation, evaluate
from arena_bots import lookahead, search
from tests.benchmarks.clear_rates import describe_difference
from tests.benchmarks.figure import Figure
from tests.benchmarks.searching import RULES

BOARDS = 500


def measure(scale):
    boards = max(round(BOARDS * scale), 2)
    for kind, (_, rules) in RULES.items():
        with ProcessPoolExecutor() as pool:
            gains = list(pool.map(partial(gain_on, rules), range(boards)))
        yield Figure(
            f"What the other guesses of `search` gain, on {boards:,} `expert` boards {kind}",
            describe_difference([0] * boards, gains),
        )


def gain_on(rules, board):
    game, gain = Simulation(seed="overruling", board=board, **rules), 0.0
    while game.status == "playing":
        usual, other = lookahead.move(game.view), search.move(game.view)
        if other != usual:
            found = evaluate(game.view, [usual, other], play_outs=6000, seed="fresh")
            gain += found.guess(other).win - found.guess(usual).win
        game.open(usual)
    return gain
