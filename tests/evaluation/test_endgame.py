"""The endgame search finds the best play, within its budget."""

import pytest

from arena import search_endgame
from tests.evaluation.positions import position_of, stuck_positions, wins_by_first_cell


@pytest.mark.parametrize("width", [2, None])
def test_the_search_wins_as_often_as_any_play_and_sometimes_more_than_the_safest_cell(width):
    gains = []
    for position in stuck_positions(120, 4, 3, mines=3, opened=4):
        wins = wins_by_first_cell(position.view)
        play = search_endgame(position, width=width)
        assert play.wins <= wins[play.cell] == max(wins.values())
        assert width or play.wins == wins[play.cell]
        gains.append(max(wins.values()) - wins[position.analysis.safest])
    assert max(gains) > 0


def test_with_nothing_to_learn_the_search_takes_the_safest_cell():
    assert search_endgame(position_of("HH HH", 1)).cell == (0, 0)


@pytest.mark.parametrize(
    ("picture", "mines"),
    [("HHHHHH " * 6, 4), ("H" * 200, 1), ("1H", 1)],
    ids=["many layouts", "many cells", "finished"],
)
def test_the_search_declines(picture, mines):
    assert search_endgame(position_of(picture, mines)) is None


def test_the_search_gives_up_when_its_budget_is_spent():
    position = position_of("HHH HHH HHH", 2)
    assert search_endgame(position) is not None
    assert search_endgame(position, budget=20) is None


def test_a_search_must_try_at_least_one_cell():
    with pytest.raises(ValueError, match="`width`"):
        search_endgame(position_of("HH HH", 1), width=0)
