"""The mean expected score, over every layout and every redraw, equals the true clear rate."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product

import pytest

from arena import View, analyze
from arena.analysis import part
from arena.game import Level, as_cells
from arena.simulation import Fixture, ScoredSimulation, TimedSimulation, expected, tournament_rules
from arena.simulation.fixture import board_secret
from arena_bots import exact
from tests.branching import every_outcome

CELLS = [(x, y) for y, x in product(range(4), repeat=2)]
CORNER = {(0, 0), (1, 0), (0, 1), (1, 1)}


class EveryDie:
    """A `RedrawRng` that explores every random branch, including each order of the inland."""

    def __init__(self, script):
        self._script = script
        self._picks = ()

    def for_guess(self, cell):
        return self._script

    def pick_inland(self, cells, count):
        orders = split_orders(self._picks, tuple(cells), count)
        picked = list(orders)[self._script.choose([len(some) for some in orders.values()])]
        self._picks += ((tuple(cells), count, picked),)
        return picked


@cache
def split_orders(picks, cells, count):
    """Group the inland orders that agree with the earlier `picks` by what they would pick now."""
    if picks:
        *earlier, (last_cells, last_count, picked) = picks
        orders = split_orders(tuple(earlier), last_cells, last_count)[picked]
    else:
        orders = permutations(cell for cell in CELLS if 3 in cell)
    split = defaultdict(list)
    for order in orders:
        split[frozenset([cell for cell in order if cell in cells][:count])].append(order)
    return split


@pytest.fixture
def by_parts(monkeypatch):
    """Force redraws by `Part`. A board this small would otherwise always be redrawn whole."""
    monkeypatch.setattr(expected, "_FEW_LAYOUTS", 0)


def careful(view):
    return as_cells(exact.move(view))


def rash(view):
    """Play badly: guess even while cells are safe, at a place that depends on the view."""
    analysis = analyze(view)
    cells = [cell for cell in view.closed() if cell not in analysis.mines]
    return [cells[sum(map(ord, "".join(view.rows))) % len(cells)]]


def several(view):
    analysis = analyze(view)
    return [cell for cell, _ in analysis.guesses()][:3] + analysis.safe


def fixtures(mines):
    """Deal every layout of a 4x4 board whose corner is a zero."""
    rules = tournament_rules(Level(4, 4, mines))
    free = [cell for cell in CELLS if cell not in CORNER]
    return [Fixture(0, rules, b"", (0, 0), layout) for layout in combinations(free, mines)]


def finish(game, bot):
    while game.status == "playing":
        game.play(bot(game.view), 0)
    return game


def clear_rate(bot, mines):
    games = [finish(TimedSimulation(fixture), bot) for fixture in fixtures(mines)]
    return Fraction(sum(game.status == "cleared" for game in games), len(games))


def mean_score(bot, mines):
    move = cache(lambda rows: bot(View(rows, mines)))

    def score(fixture):
        def run(script):
            game = ScoredSimulation(fixture, EveryDie(script))
            return finish(game, lambda view: move(view.rows)).score

        return sum(chance * score for chance, score in every_outcome(run))

    return sum(map(score, fixtures(mines))) / len(fixtures(mines))


@pytest.mark.parametrize("bot", [careful, rash, several])
@pytest.mark.parametrize("few_layouts", [0, 12], ids=["by parts", "whole at the end"])
def test_the_mean_score_is_exactly_the_clear_rate(bot, few_layouts, monkeypatch):
    monkeypatch.setattr(expected, "_FEW_LAYOUTS", few_layouts)
    assert 0 < clear_rate(bot, 4) == mean_score(bot, 4) < 1


@pytest.mark.slow
@pytest.mark.usefixtures("by_parts")
def test_a_redraw_that_ignores_the_inlands_weight_is_caught(monkeypatch):
    redraw = part.Part.redraw

    def unweighted(self, *arguments):
        with monkeypatch.context() as patch:
            patch.setattr(self, "_inland_ways", [min(ways, 1) for ways in self._inland_ways])
            return redraw(self, *arguments)

    monkeypatch.setattr(part.Part, "redraw", unweighted)
    assert mean_score(careful, 4) != clear_rate(careful, 4)


@pytest.mark.usefixtures("by_parts")
@pytest.mark.parametrize(("limit", "value"), [("_HOPELESS", 0.7), ("_WORK_LIMIT", 270)])
def test_leaving_the_rest_to_the_layout_keeps_the_mean(monkeypatch, limit, value):
    usual = [finish(ScoredSimulation(fixture), rash).score for fixture in fixtures(3)]
    monkeypatch.setattr(expected, limit, value)
    scores = [finish(ScoredSimulation(fixture), rash).score for fixture in fixtures(3)]
    assert scores != usual
    assert not set(scores) <= {0, 1}
    assert mean_score(rash, 3) == clear_rate(rash, 3)


def dealt(board, **options):
    rules = tournament_rules(Level(16, 16, 55), safe_start=options.get("start") != "bot")
    return Fixture(board, rules, board_secret("s", board), options.get("start"), None)


def test_the_bot_sees_the_plain_game_and_then_one_in_which_its_guess_held():
    survived = 0
    for board in range(12):
        plain, scored = TimedSimulation(dealt(board)), ScoredSimulation(dealt(board))
        while plain.status == "playing":
            assert scored.view == plain.view
            move = careful(plain.view)
            plain.play(move, 0)
            scored.play(move, 0)
        if plain.status == "exploded" and scored.status != "exploded":
            survived += 1
            assert scored.view.opened[0][:2] == move[0]
            # Every number that it has seen still holds.
            mines, view = set(scored.mines), scored.view
            for cell in product(range(16), repeat=2):
                assert view.number(cell) in (None, len(mines.intersection(view.neighbours(cell))))
            assert len(mines) == 55
            assert (
                finish(scored, careful).score
                == finish(ScoredSimulation(dealt(board)), careful).score
            )
    assert survived >= 3


def test_a_bots_own_first_cell_costs_nothing():
    for board in range(5):
        own = finish(ScoredSimulation(dealt(board, start="bot")), careful)
        assert own.score == finish(ScoredSimulation(dealt(board, start=(3, 3))), careful).score


def test_resigning_and_opening_a_proven_mine_score_nothing():
    assert finish(ScoredSimulation(dealt(0)), lambda view: []).score == 0
    game = finish(ScoredSimulation(dealt(0)), lambda view: analyze(view).mines or careful(view))
    assert (game.status, game.score) == ("exploded", 0)


def test_a_copy_keeps_the_score_so_far_and_its_proofs_and_redraws_do_not_reach_the_original():
    def finish(game, move):
        while game.status == "playing":
            game.open(move(game.view))
        return game.score, game.mines

    def last_safest(view):
        analysis = analyze(view)
        return analysis.safe or min(reversed(list(analysis.guesses())), key=lambda g: g[1])[0]

    rules, scores = tournament_rules(Level(8, 8, 16)), set()
    for board in range(12):
        fixture = Fixture(board, rules, board_secret("copy", board), (0, 0))
        game = ScoredSimulation(fixture)
        while game.status == "playing":
            finish(game.copy(), last_safest)
            scores.add((board, finish(game.copy(), exact.move)[0]))
            game.open(exact.move(game.view))
        assert (game.score, game.mines) == finish(ScoredSimulation(fixture), exact.move)
        assert {score for number, score in scores if number == board} == {game.score}
    assert any(0 < score < 1 for _, score in scores)
