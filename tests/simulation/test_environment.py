"""The Gymnasium environment, as `gymnasium.make` gives it."""

import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from arena import Simulation, analyze
from arena.simulation.picture import SIDE, picture

NAME = "arena.gym:Minesweeper-v0"
RULES = [
    {"level": "beginner"},
    {"level": "7x4/5", "start": (6, 0), "first_click": "safe"},
    {"level": "5x8/7", "start": "bot", "first_click": "safe"},
    {"level": "6x6/6", "start": "bot", "no_guess": True},
]


def numbers(view):
    return [[-1 if shown == "H" else int(shown) for shown in row] for row in view.rows]


def action_of(cell, view):
    return cell[1] * view.width + cell[0]


def steps_of_safest_play(env):
    while True:
        view = env.simulation.view
        yield (step := env.step(action_of(analyze(view).safest, view)))
        if step[2]:
            return


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"level": "7x4/5", "one_hot": True}, *RULES])
def test_gymnasiums_own_check_passes(options):
    check_env(gymnasium.make(NAME, **options))


@pytest.mark.parametrize("options", RULES)
def test_an_episode_is_the_simulation_with_that_seed_and_the_next_is_its_next_board(options):
    env, endings = gymnasium.make(NAME, **options), set()
    for board in range(8):
        game = Simulation(seed=7, board=board, **options)
        observation, info = env.reset() if board else env.reset(seed=7)
        while game.status == "playing":
            view = game.view
            assert observation.tolist() == numbers(view)
            closed = [action_of(cell, view) for cell in view.closed()]
            assert np.flatnonzero(info["action_mask"]).tolist() == closed
            assert np.flatnonzero(env.action_masks()).tolist() == closed
            cell = analyze(view).safest if board % 2 else view.closed()[0]
            observation, reward, terminated, truncated, info = env.step(action_of(cell, view))
            status = game.open(cell)
            assert (terminated, truncated) == (status != "playing", False)
            assert reward == (status == "cleared")
        assert info["is_success"] == (game.status == "cleared")
        assert observation.tolist() == numbers(game.view)
        assert env.simulation.record() == game.record()
        endings.add(game.status)
    assert endings == {"cleared", "exploded"}


@pytest.mark.parametrize("one_hot", [False, True])
def test_a_policy_sees_the_same_array_in_training_and_as_a_bot(one_hot):
    observation, _ = gymnasium.make(NAME, one_hot=one_hot).reset(seed=3)
    as_a_bot = Simulation(seed=3).view.array(one_hot=one_hot)
    np.testing.assert_array_equal(observation, as_a_bot, strict=True)
    assert observation.shape == ((10, 16, 30) if one_hot else (16, 30))


def test_a_board_can_be_asked_for_by_number():
    env = gymnasium.make(NAME)
    env.reset(seed=0, options={"board": np.int64(41)})
    assert env.simulation.mines == Simulation(seed=0, board=41).mines
    env.reset()
    assert env.simulation.mines == Simulation(seed=0, board=42).mines


def test_without_a_seed_environments_play_different_boards():
    one, other = (gymnasium.make(NAME).reset()[0] for _ in range(2))
    assert one.tolist() != other.tolist()


def test_progress_is_the_share_that_a_step_opens_and_a_win_adds_up_to_one():
    env = gymnasium.make(NAME, level="beginner", no_guess=True, reward="progress")
    closed = [np.sum(env.reset(seed=1)[0] == -1)]
    observations, rewards, *_ = zip(*steps_of_safest_play(env), strict=True)
    closed += [np.sum(observation == -1) for observation in observations]
    assert rewards == pytest.approx(-np.diff(closed) / (closed[0] - 10))
    assert sum(rewards) == pytest.approx(1)


def test_a_mine_is_no_progress():
    env = gymnasium.make(NAME, reward="progress")
    env.reset(seed=1)
    game = env.simulation
    assert env.step(action_of(game.mines[0], game.view))[1:4] == (0, True, False)


def test_an_open_cell_changes_nothing_and_as_many_of_them_as_cells_truncate_the_episode():
    env = gymnasium.make(NAME, level="5x4/8", start=(0, 0), reward="progress")
    for _ in range(2):
        before, _ = env.reset(seed=1)
        steps = [env.step(0) for _ in range(20)]
        assert all((step[0] == before).all() for step in steps)
        assert [step[1:4] for step in steps] == [(0, False, False)] * 19 + [(0, False, True)]


@pytest.mark.parametrize("reward", ["win", "progress"])
def test_a_board_that_its_start_clears_is_won_by_any_action(reward):
    env = gymnasium.make(NAME, level="4x4/7", start=(1, 1), reward=reward)
    _, info = env.reset(seed=1)
    *_, reward, terminated, _, info = env.step(env.action_space.sample(info["action_mask"]))
    assert (reward, terminated, info["is_success"]) == (1, True, True)


def test_a_step_outside_an_episode_asks_for_a_reset():
    env = gymnasium.make(NAME, level="beginner")
    with pytest.raises(ResetNeeded):
        env.step(0)
    with pytest.raises(ResetNeeded):
        env.action_masks()
    env.reset(seed=1)
    list(steps_of_safest_play(env))
    with pytest.raises(ResetNeeded):
        env.step(0)


@pytest.mark.parametrize("action", [-1, 81])
def test_an_action_off_the_board_is_refused(action):
    env = gymnasium.make(NAME, level="beginner")
    env.reset()
    with pytest.raises(ValueError, match="from 0 to 80"):
        env.step(action)


@pytest.mark.filterwarnings("ignore:.*render_mode")
@pytest.mark.parametrize(
    "option", ["level", "start", "first_click", "reward", "one_hot", "render_mode"]
)
def test_a_bad_option_is_named(option):
    with pytest.raises(ValueError, match=option):
        gymnasium.make(NAME, **{option: "nonsense"})


@pytest.mark.parametrize("options", [{"board": -1}, {"board": 1.5}, {"board": 1, "level": "easy"}])
def test_a_bad_option_of_reset_is_refused(options):
    with pytest.raises(ValueError, match="`board`"):
        gymnasium.make(NAME).reset(options=options)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_each_of_a_vector_of_environments_plays_its_own_seed_and_resets_itself(mode):
    envs = gymnasium.make_vec(NAME, 2, vectorization_mode=mode, level="beginner")
    try:
        envs.reset(seed=5)
        games = [Simulation("beginner", seed=seed) for seed in (5, 6)]
        assert envs.step([action_of(game.mines[0], game.view) for game in games])[2].all()
        observations, *_, info = envs.step([0, 0])
        games = [Simulation("beginner", seed=seed, board=1) for seed in (5, 6)]
        assert observations.tolist() == [numbers(game.view) for game in games]
        assert (info["action_mask"] == (observations == -1).reshape(2, -1)).all()
    finally:
        envs.close()


def test_it_renders_as_text_and_as_an_image():
    text, image = (gymnasium.make(NAME, render_mode=mode) for mode in ("ansi", "rgb_array"))
    text.reset(seed=1)
    image.reset(seed=1)
    rows = Simulation(seed=1).view.rows
    assert tuple(text.render().splitlines()) == rows
    assert image.render().shape == (16 * SIDE, 30 * SIDE, 3)
    assert (image.render() == picture(rows)).all()


def test_each_kind_of_cell_has_its_own_tile_in_its_own_place():
    tiles = {shown: picture([shown]) for shown in "H012345678"}
    assert len({tile.tobytes() for tile in tiles.values()}) == 10
    assert (picture(["H12", "345"])[SIDE:, :SIDE] == tiles["3"]).all()


def test_only_the_environment_needs_gymnasium_and_its_error_names_the_extra():
    code = """
import sys
sys.modules["gymnasium"] = sys.modules["numpy"] = None
import arena.simulation
print("imported")
import arena.gym
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "imported\n"
    assert "pip install 'minesweeper-arena[gym]'" in done.stderr
