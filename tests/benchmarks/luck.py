"""How much sharper the expected score makes a comparison, and what it costs."""

import random
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import takewhile
from statistics import fmean, median, variance

from arena import Position, analyze, search_endgame
from arena.analysis import sweep
from arena.game import LEVELS
from arena.players import InProcess
from arena.runs.game import play_game
from arena.runs.plan import Score
from arena.simulation import Fixture, board_secret, tournament_rules
from arena_bots import constraint, exact, lookahead
from arena_bots.lookahead import ENDGAME, SEARCH_BUDGET, SEARCH_WIDTH
from tests.benchmarks.figure import Figure
from tests.benchmarks.running import tournament
from tests.stats.resampling import sequential_verdict

SEED = "luck"
BOARDS = 3000
RUNS = 21
MOST_BOARDS = 200_000
RULES = tournament_rules(LEVELS["expert"])


def corner(view):
    """Play as `exact` does, but break ties towards the fewest closed neighbours."""
    analysis = analyze(view)
    if analysis.safe:
        return analysis.safe
    lowest = analysis.probability(analysis.safest)
    tied = [cell for cell, _ in takewhile(lambda guess: guess[1] == lowest, analysis.guesses())]
    return min(tied, key=lambda cell: sum(view.number(n) is None for n in view.neighbours(cell)))


def endgame(view):
    """Play as `exact` does, but with `lookahead`'s search of the endgame."""
    analysis = analyze(view)
    if analysis.safe:
        return analysis.safe
    if analysis.layouts > ENDGAME:
        return analysis.safest
    play = search_endgame(Position(analysis), width=SEARCH_WIDTH, budget=SEARCH_BUDGET)
    return play.cell if play else analysis.safest


BOTS = {
    "corner": corner,
    "endgame": endgame,
    "`exact`": exact.move,
    "`lookahead`": lookahead.move,
    "`constraint`": constraint.Bot,
}
PAIRS = [
    ("corner", "`exact`"),
    ("endgame", "`exact`"),
    ("`lookahead`", "`exact`"),
    ("`lookahead`", "corner"),
    ("`exact`", "`constraint`"),
]


def play(name, board, score=Score.EXPECTED):
    fixture = Fixture(board, RULES, board_secret(SEED, board), (3, 3), None)
    game = play_game("bot", InProcess(BOTS[name]), fixture, keep_record=False, score=score)
    assert (game.reason, game.late_fault) == ("", None)
    return game


def measure(scale):
    boards = range(round(BOARDS * scale))
    with ProcessPoolExecutor() as pool:
        games = {n: list(pool.map(play, [n] * len(boards), boards, chunksize=50)) for n in BOTS}
    for pair in PAIRS:
        both = list(zip(games[pair[0]], games[pair[1]], strict=True))
        plain, sharp = ([a.worth(score) - b.worth(score) for a, b in both] for score in Score)
        what, lead = f"{pair[0]} over {pair[1]}", fmean(sharp)
        ratio = variance(plain) / variance(sharp)
        yield Figure(
            f"{what}: variance",
            f"{variance(sharp):.4f}, {ratio:.1f} times smaller",
            f"{variance(plain):.3f}",
        )
        # The tie-break's true lead is too small for this sample to fix, so it is asked both ways.
        is_tie_break = pair == PAIRS[0]
        for true_lead, margin in [(0.005, 0), (0, 0.01)] if is_tie_break else [(lead, 0)]:
            question = "no worse than 1" if margin else "better"
            yield Figure(
                f"{what}, by {100 * true_lead:.1f} points: boards to show that it is {question}",
                *(boards_to_verdict(gaps, true_lead, margin) for gaps in (sharp, plain)),
            )
        if is_tie_break:
            yield false_passes(sharp, round(400 * scale))
    yield from map(cost, ["corner", "`exact`", "`constraint`"])
    yield cost_as_a_file(scale)


def resampled(differences, mean, count, dice):
    """Resample real differences, weighting those on one side so that they have this mean."""
    above = sum(gap - mean for gap in differences if gap > mean)
    below = sum(mean - gap for gap in differences if gap < mean)
    weights = [below / above if gap > mean else 1 for gap in differences]
    for _ in range(0, count, 1000):
        yield from dice.choices(differences, weights, k=1000)


def boards_to_verdict(differences, mean, margin):
    dice = random.Random(SEED)
    runs = (resampled(differences, mean, MOST_BOARDS, dice) for _ in range(RUNS))
    return f"{median(sequential_verdict(run, margin)[1] for run in runs):,}"


def false_passes(differences, runs):
    dice = random.Random(SEED)
    verdicts = [sequential_verdict(resampled(differences, 0, 10_000, dice), 0) for _ in range(runs)]
    passed = sum(verdict == "pass" for verdict, _ in verdicts)
    what = "An equal tie-break: runs of 10,000 boards that pass it as better"
    return Figure(what, f"{passed} of {runs}, {passed / runs:.1%}", "the bound is 2.5%")


def cost(name):
    def cpu(boards, score):
        sweep.cache.clear()
        began = time.process_time()
        for board in boards:
            play(name, board, score)
        return (time.process_time() - began) / len(boards)

    rounds = [[cpu(range(n, n + 60), score) for score in Score] for n in range(0, 420, 60)]
    ratio = median(sharp / plain for plain, sharp in rounds)
    plain = median(plain for plain, _ in rounds)
    return Figure(f"CPU of a game of {name}", f"{ratio:.2f}x", f"{1000 * plain:.1f} ms")


def cost_as_a_file(scale):
    """Measure a bot in its own process, where it shares no analysis with the referee."""
    boards = max(round(500 * scale), 1)
    command = exact.__file__, "--boards", boards, "--start", "3,3", "--jobs", 1, "--score"
    rounds = [[tournament(*command, score).cpu for score in Score] for _ in range(5)]
    ratio = median(sharp / plain for plain, sharp in rounds)
    plain = median(plain for plain, _ in rounds) / boards
    what = "CPU of a tournament of `exact` as a `.py` file, for each game"
    return Figure(what, f"{ratio:.2f}x", f"{1000 * plain:.1f} ms")
