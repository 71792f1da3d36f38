"""The three bots of the tutorial."""

from types import SimpleNamespace

import pytest

from arena import View, analyze
from arena.game import Level
from arena.players.process.in_process import InProcess
from arena.runs.game import play_game
from arena.simulation import Fixture, tournament_rules
from arena_bots import constraint, exact, random_bot


def first_turn(*rows, mines, seed=0):
    opened = [(x, y, int(c)) for y, row in enumerate(rows) for x, c in enumerate(row) if c != "H"]
    return View(rows, mines, seed=seed, opened=opened)


def test_random_opens_any_closed_cell_as_its_seed_says():
    def moves():
        return [random_bot.Bot().move(first_turn("1H", "HH", mines=1, seed=s)) for s in range(30)]

    assert moves() == moves()
    assert set(moves()) == {(1, 0), (0, 1), (1, 1)}


def test_constraint_reads_overlapping_pairs_where_single_numbers_fail():
    assert constraint.Bot().move(first_turn("111", "HHH", mines=1)) == [(0, 1), (2, 1)]


@pytest.mark.parametrize("seed", range(10))
def test_whatever_constraint_deduces_is_safe(seed):
    batches = []

    class Audited(constraint.Bot):
        def move(self, view):
            cells = super().move(view)
            if isinstance(cells, list):
                batches.append(set(cells) <= set(analyze(view).safe))
            return cells

    rules = tournament_rules(Level(16, 16, 40), no_guess=True)
    play_game(
        "bot", InProcess(Audited), Fixture(0, rules, bytes([seed]), None, None), keep_record=False
    )
    assert set(batches) == {True}


def test_exact_opens_all_that_is_proven_or_else_the_lowest_risk():
    assert exact.move(first_turn("111", "HHH", mines=1)) == [(0, 1), (2, 1)]
    assert exact.move(first_turn("1HHH", "HHHH", mines=2)) == (2, 0)


def test_exact_still_moves_when_the_position_is_too_large(monkeypatch):
    too_large = SimpleNamespace(safe=[], safest=None, probability={(1, 0): 1.0}.get)
    monkeypatch.setattr(exact, "analyze", lambda view: too_large)
    assert exact.move(first_turn("1HH", mines=1)) == (2, 0)
