"""`choose_guess` starts from a bot's hunches, and play-outs overrule them only with cause."""

import pytest

from arena import View, choose_guess
from arena.engine.playing import PAUSE_WORK
from arena.evaluation.hunches import race
from arena.evaluation.play_outs import PlayOuts
from tests.evaluation.positions import position_of

CORNER = "1" + "H" * 29 + f" {'H' * 30}" * 15
BESIDE_THE_ONE, FAR_CORNER, OTHER_CORNER = (1, 1), (29, 0), (0, 15)


def test_play_outs_overrule_a_hunch_that_is_clearly_wrong():
    view = position_of(CORNER, 99).view
    assert choose_guess(view, {BESIDE_THE_ONE: 1.01, FAR_CORNER: 1}) == FAR_CORNER


def test_with_next_to_no_work_the_hunch_stands():
    view = position_of(CORNER, 99).view
    assert choose_guess(view, {BESIDE_THE_ONE: 1.2, FAR_CORNER: 1}, work=0.01) == BESIDE_THE_ONE


def test_the_play_outs_keep_to_their_work_and_repeat():
    def raced():
        games = PlayOuts(position_of(CORNER, 99), seed=1)
        return race(games, {FAR_CORNER: 1, OTHER_CORNER: 1}, 5e6), games.work

    assert raced() == raced()
    assert 5e6 <= raced()[1] < 5e6 + 1.1 * PAUSE_WORK


@pytest.mark.parametrize(
    ("hunches", "work", "cause"),
    [
        ({}, 1, "at least one cell"),
        ({(0, 0): 1}, 1, "open already"),
        ({(1, 0): 0}, 1, "above zero"),
        ({(1, 0): 1}, float("nan"), "above zero"),
    ],
)
def test_bad_hunches_are_refused(hunches, work, cause):
    with pytest.raises(ValueError, match=cause):
        choose_guess(View(["1H", "HH"], 1), hunches, work=work)
