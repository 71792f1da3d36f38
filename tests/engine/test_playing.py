"""Play-outs keep the rules of a `Simulation`, and their scores are unbiased and repeatable."""

import signal
import subprocess
import sys
from collections import defaultdict
from functools import cache
from itertools import islice
from random import Random

import numpy as np
import pytest

from arena import Simulation, View, analyze, play_out
from arena.game import kept_clear
from tests.analysis.positions import brute_force, lattice, uncover
from tests.engine.positions import root_of
from tests.evaluation.positions import real_guesses, stuck_positions
from tests.programs import PATIENCE


@cache
def policy(rows, mines):
    view = View(rows, mines)
    return analyze(view).safe or root_of(view).guess


def wins(game, first):
    game.open(first)
    while game.status == "playing":
        game.open(policy(tuple(game.view.rows), game.view.mines))
    return game.status == "cleared"


def wins_on(view, layout, first):
    game = Simulation.from_view(view, Random(0))
    game._lay(layout)
    return wins(game, first)


def assert_near(scores, chance, error=0.0):
    scores = scores[np.isfinite(scores)]
    assert (
        abs(scores.mean() - chance) <= 4 * np.hypot(scores.std() / len(scores) ** 0.5, error) + 1e-9
    )


@pytest.mark.slow
def test_the_mean_score_is_the_share_of_all_layouts_that_the_policy_wins_in_a_simulation():
    chances = set()
    for position in islice(stuck_positions(100, 5, 3, mines=4, opened=4), 12):
        view, cells = position.view, sorted(position.undecided)[::4]
        for cell, scores in zip(cells, play_out(view, cells, 20_000), strict=True):
            safe = [layout for layout in brute_force(view) if cell not in layout]
            chance = np.mean([wins_on(view, layout, cell) for layout in safe])
            assert_near(scores, chance)
            chances.add(chance)
    assert len(chances) > 20


@pytest.mark.parametrize("first_click", ["zero", "safe"])
@pytest.mark.parametrize("cell", [(0, 0), (1, 1)])
def test_on_a_blank_board_it_keeps_the_first_click_rule(first_click, cell):
    view = View(["HHHHH"] * 3, 3, start=cell, first_click=first_click)
    allowed = [layout for layout in brute_force(view) if not layout & kept_clear(view, cell)]
    (scores,) = play_out(view, [cell], 40_000)
    assert np.isfinite(scores).all()
    assert_near(scores, np.mean([wins_on(view, layout, cell) for layout in allowed]))


@pytest.mark.slow
def test_from_a_real_position_it_agrees_with_the_same_policy_in_a_simulation():
    position = next(p for p in real_guesses("expert", range(20)) if 60 < len(p.undecided) < 150)
    view, cell = position.view, position.analysis.safest
    games = (Simulation.from_view(view, Random(layout)) for layout in range(500))
    won = [wins(game, cell) for game in games if cell not in game.mines]
    assert_near(play_out(view, [cell], 20_000)[0], np.mean(won), np.std(won) / len(won) ** 0.5)


@pytest.mark.slow
def test_layouts_are_drawn_uniformly():
    view = uncover(5, 3, {(0, 0), (2, 1), (4, 2), (4, 0)}, {(1, 1), (3, 1), (1, 0)})
    cells, layouts, counts = view.closed(), brute_force(view), defaultdict(int)
    for mined in np.isnan(play_out(view, cells, 100 * len(layouts))).T:
        counts[frozenset(cell for cell, mine in zip(cells, mined, strict=True) if mine)] += 1
    assert set(counts) == set(layouts)
    chi_squared = sum((count - 100) ** 2 / 100 for count in counts.values())
    assert chi_squared < len(layouts) + 4 * (2 * len(layouts)) ** 0.5


def test_a_layout_follows_from_the_seed_and_its_number_whatever_else_is_played():
    view = next(real_guesses("expert", range(5))).view
    one, other = (cell for cell, _ in islice(analyze(view).guesses(), 2))
    together = play_out(view, [one, other], 3000, seed="a")  # More than one call's worth of work.
    np.testing.assert_array_equal(together[1, :2000], play_out(view, [other], 2000, seed="a")[0])
    assert not np.array_equal(together[0], play_out(view, [one], 3000, seed="b")[0], equal_nan=True)


@pytest.mark.slow
def test_a_play_out_with_no_room_to_count_still_ends_and_claims_no_more_than_it_should(monkeypatch):
    view = lattice(3, 16, 50)
    cell = analyze(view).safest
    counted = play_out(view, [cell], 2000)
    monkeypatch.setattr("arena.engine.root.PLAY_OUT_NODES", 4)
    rough = play_out(view, [cell], 2000)
    assert 0 < np.nanmean(rough) < np.nanmean(counted)


@pytest.mark.slow
def test_ctrl_c_ends_a_long_run_of_play_outs():
    code = """
import arena
arena.load_engine()
print(flush=True)
arena.play_out(arena.View(["H" * 200] * 200, 6000), [(3, 3)], 10_000_000)
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as run:
        try:
            run.stdout.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                run.wait(1)
            run.send_signal(signal.SIGINT)
            assert "self._entry_points.play(" in run.communicate(timeout=PATIENCE)[1]
        finally:
            run.kill()


@pytest.mark.slow
def test_with_numba_disabled_it_says_so_and_gives_the_same_scores(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    code = "import arena; print(arena.play_out(arena.View(['H' * 8] * 8, 12), (3, 3), 30).sum())"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert float(done.stdout) == pytest.approx(play_out(View(["H" * 8] * 8, 12), (3, 3), 30).sum())
    (said,) = done.stderr.splitlines()
    assert "NUMBA_DISABLE_JIT is set" in said
