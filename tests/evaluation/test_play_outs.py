"""Where there are too many layouts to search, `evaluate` estimates, and says how well."""

from itertools import islice

import numpy as np
import pytest

from arena import Position, View, analyze, evaluate, play_out
from arena.evaluation.estimates import Z_95, chance_of_winning, with_control_variate
from tests.evaluation.positions import position_of, real_guesses, real_views


def test_an_interval_covers_the_truth_95_times_in_100_and_a_leaders_luck_narrows_it():
    rng, covered, narrower = np.random.default_rng(1), [], []
    for _ in range(1000):
        shared = rng.normal(0, 0.3, 1000)
        leader = 0.6 + shared + rng.normal(0, 0.1, 1000)
        own = np.where(rng.random(200) < 0.2, np.nan, 0.5 + shared[:200] + rng.normal(0, 0.1, 200))
        plain = chance_of_winning(own, 0.8)
        sharp = with_control_variate(
            plain, chance_of_winning(leader[:200], 1), chance_of_winning(leader, 1)
        )
        covered.append([abs(e.value - 0.4) < Z_95 * e.error for e in (plain, sharp)])
        narrower.append(sharp.error / plain.error)
    assert np.mean(covered, axis=0) == pytest.approx(0.955, abs=0.02)
    assert np.mean(narrower) < 0.8


def test_scores_that_are_all_alike_still_leave_some_doubt():
    assert chance_of_winning(np.ones(50), 1).error == pytest.approx(1 / 100)
    assert chance_of_winning(np.full(3, np.nan), 0.2)[::2] == pytest.approx((0.1, 0.01))


@pytest.fixture(scope="module")
def middle_games():
    guesses = real_guesses("expert", range(30))
    return list(islice((p for p in guesses if p.layouts > 10**6), 6))


@pytest.mark.parametrize("play_outs", [1, 7, 600])
def test_the_figures_hold_together_and_the_same_arguments_give_the_same_answer(
    middle_games, play_outs
):
    for position in middle_games:
        also = position.analysis.mines[:1]
        evaluation = evaluate(position.view, also=also, play_outs=play_outs)
        best = evaluation.guesses[0]
        assert (evaluation.exact, best.cell, best.cost_interval) == (False, evaluation.best, (0, 0))
        for guess in evaluation.guesses:
            assert (
                0 <= guess.win_interval[0] <= guess.win <= guess.win_interval[1] <= 1 - guess.risk
            )
            assert 0 <= guess.cost_interval[0] <= guess.cost <= guess.cost_interval[1] <= 1
            assert guess.cost in (0, best.win - guess.win)
        assert evaluation.guess(position.analysis.safest).risk == min(
            guess.risk for guess in evaluation.guesses
        )
    assert evaluation == evaluate(position.view, also=also, play_outs=play_outs)


@pytest.mark.slow
def test_one_cell_gets_all_its_play_outs_and_no_cell_gets_more(middle_games, monkeypatch):
    from arena.evaluation.play_outs import PlayOuts

    view, cell = middle_games[0].view, middle_games[0].analysis.safest
    (guess,) = evaluate(view, [cell], play_outs=500, seed=3).guesses
    scores = play_out(view, [cell], 500, seed=3)
    assert guess.win == pytest.approx((1 - guess.risk) * np.nanmean(scores))

    played, scores_of = [], PlayOuts.scores

    def spy(games, cells, layouts):
        played.extend((cell, layout) for cell in cells for layout in layouts)
        return scores_of(games, cells, layouts)

    monkeypatch.setattr(PlayOuts, "scores", spy)
    evaluate(View(["H" * 6] * 6, 6), play_outs=400)
    assert len(set(played)) == len(played)  # The layouts that chose a cell do not also measure it.
    assert 200 < max(layout for _, layout in played) < 400


@pytest.mark.slow
def test_among_mirror_images_it_names_no_clear_winner_and_their_costs_are_near_nothing():
    view, corners = View(["H" * 8] * 8, 13), [(0, 0), (7, 0), (0, 7), (7, 7)]
    evaluations = [evaluate(view, corners, play_outs=1000, seed=seed) for seed in range(40)]
    assert sum(evaluation.best_is_clear for evaluation in evaluations) <= 1
    assert sum(len(evaluation.leaders) for evaluation in evaluations) >= 40 * 4 - 8
    # The chosen cell's own figure would be too high if it came from the layouts that chose it.
    wins = [evaluation.guesses[0].win for evaluation in evaluations]
    truth = play_out(view, corners, 50_000, seed="truth").mean()
    assert abs(np.mean(wins) - truth) < 2.5 * np.std(wins) / 40**0.5


def test_it_finds_a_best_cell_that_is_far_from_the_safest():
    endgames = (p for p in real_guesses("expert", range(200)) if p.layouts < 200)
    exact = ((p, evaluate(p.view)) for p in endgames)
    position, truth = next((p, e) for p, e in exact if e.guess(p.analysis.safest).cost > 0.1)
    evaluation = evaluate(position.view, search=False)
    assert not evaluation.exact
    assert truth.guess(evaluation.best).cost < 0.02
    assert position.analysis.safest not in evaluation.leaders


@pytest.mark.slow
def test_a_safe_cell_or_an_unavoidable_fifty_fifty_is_known_to_be_best():
    position = Position(analyze(next(real_views("expert", [0]))))
    guess = next(position.analysis.guesses())[0]
    evaluation = evaluate(position.view, also=[guess], play_outs=200)
    assert (evaluation.guesses[0].risk, evaluation.best_is_clear) == (0, True)
    assert len(evaluation.guesses) == 2

    position = position_of("H1 H3 HH 3H HH" + " HH" * 20, 7)
    evaluation = evaluate(position.view, play_outs=200, search=False)
    assert (evaluation.best, evaluation.best_is_clear) == ((0, 0), True)


@pytest.mark.parametrize(
    ("picture", "mines", "better", "worse"),
    [
        ("HHH2100 HHHH100 HHH4221 13H3H2H 01H2121", 10, (2, 0), (2, 1)),
        ("3HH20 HHH30 35H20 2H321 HH3HH 12HHH 01HH2", 12, (1, 4), (0, 4)),
        ("HHH3H HHHHH H4221 H2000", 7, (1, 1), (0, 1)),  # Only play-outs tell these halves apart.
    ],
)
def test_play_outs_find_the_better_half_of_a_chain_and_cost_the_other(
    picture, mines, better, worse
):
    view = position_of(picture, mines).view
    truth, found = evaluate(view, view.closed()), evaluate(view, also=[worse], search=False)
    assert truth.guess(found.best).cost == 0
    assert found.guess(better).win == pytest.approx(truth.guess(better).win, abs=0.02)
    assert found.guess(worse).cost == pytest.approx(truth.guess(worse).cost, abs=0.02)
    assert worse not in found.leaders


def test_a_cell_that_outscores_the_chosen_one_keeps_its_own_figure():
    from arena.evaluation.play_outs import PlayOuts, value_by_play_outs

    games = PlayOuts(position_of("3HH20 HHH30 35H20 2H321 HH3HH 12HHH 01HH2", 12), seed=0)
    chosen, other = value_by_play_outs(games, [(0, 4), (1, 4)], 4000, known_best=(0, 4))
    assert (chosen.win, other.win, other.cost) == pytest.approx((1 / 3, 1 / 2, 0), abs=0.02)
