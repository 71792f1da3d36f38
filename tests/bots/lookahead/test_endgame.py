"""The endgame search finds the best play, within its budget."""

import pytest

from arena_bots.lookahead import endgame
from tests.bots.lookahead.positions import position_of, stuck_positions, wins_by_first_cell


@pytest.mark.parametrize("width", [endgame.WIDTH, endgame.MOST_CELLS])
def test_the_search_wins_as_often_as_any_play_and_sometimes_more_than_the_safest_cell(
    monkeypatch, width
):
    monkeypatch.setattr(endgame, "WIDTH", width)
    gains = []
    for position in stuck_positions(120, 4, 3, mines=3, opened=4):
        wins = wins_by_first_cell(position.view)
        play = endgame.best_play(position)
        assert play.wins <= wins[play.cell] == max(wins.values())
        gains.append(max(wins.values()) - wins[position.analysis.safest])
    assert max(gains) > 0


def test_with_nothing_to_learn_the_search_takes_the_safest_cell():
    assert endgame.best_play(position_of("HH HH", 1)).cell == (0, 0)


def test_the_search_declines_many_layouts():
    assert endgame.best_play(position_of("HHHHHH " * 6, 3)) is None


def test_the_search_declines_many_cells_however_few_the_layouts():
    assert endgame.best_play(position_of("H" * 200, 1)) is None


def test_the_search_gives_up_when_its_budget_is_spent(monkeypatch):
    position = position_of("HHH HHH HHH", 2)
    assert endgame.best_play(position) is not None
    monkeypatch.setattr(endgame, "BUDGET", 20)
    assert endgame.best_play(position) is None
