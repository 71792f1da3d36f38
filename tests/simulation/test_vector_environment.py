"""The batched environment gives what Gymnasium's `SyncVectorEnv` gives over the plain one."""

from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from arena.gym import MinesweeperVectorEnv

NAME = "arena.gym:Minesweeper-v0"
CLASSIC = {"start": "bot", "first_click": "safe"}
GAMES = 6


def both(mode=AutoresetMode.NEXT_STEP, **options):
    plain = gymnasium.make_vec(NAME, GAMES, "sync", {"autoreset_mode": mode}, **options)
    return MinesweeperVectorEnv(GAMES, autoreset_mode=mode, **options), plain


def assert_same(batched, plain):
    """Compare two results of `reset` or `step`, down to the arrays' types and the info's keys."""
    assert list(map(comparable, batched)) == list(map(comparable, plain))


def comparable(part):
    if isinstance(part, dict):
        return {key: comparable(value) for key, value in part.items()}
    if part is None:
        return None
    return part.dtype, list(map(comparable, part)) if part.dtype == object else part.tolist()


def mixed_actions(plain, rng):
    """Choose so that games end in every way: some avoid mines, some guess, and one stalls."""
    actions = []
    for game, env in enumerate(plain.envs):
        width, weights = env.simulation.view.width, rng.random(env.action_space.n)
        if game == 0:
            weights -= env.action_masks()
        elif game > 1:
            weights += env.action_masks()
        if game > 3:
            weights[[y * width + x for x, y in env.simulation.mines]] = -1
        actions.append(weights.argmax())
    return np.array(actions)


@pytest.mark.parametrize("reward", ["win", "progress"])
@pytest.mark.parametrize(
    "options",
    [
        {"level": "8x8/10", **CLASSIC},
        {"level": "5x8/7", "start": "bot", "one_hot": True},
        {"level": "9x5/8"},
        {"level": "7x4/5", "start": (6, 0), "first_click": "safe"},
        {"level": "6x6/6", "start": "bot", "no_guess": True},
        {"level": "5x4/2"},  # The start cell often clears this level.
    ],
    ids=lambda options: options["level"],
)
def test_every_step_is_the_same_as_the_plain_environments(options, reward):
    batched, plain = both(reward=reward, **options)
    rng, endings = np.random.default_rng(1), Counter()
    assert_same(batched.reset(seed=11), plain.reset(seed=11))
    for _ in range(100):
        actions = mixed_actions(plain, rng)
        *_, terminated, truncated, info = step = batched.step(actions)
        assert_same(step, plain.step(actions))
        assert (batched.action_masks() == plain.call("action_masks")).all()
        won = np.sum(info.get("is_success", 0))
        endings.update(won=won, lost=terminated.sum() - won, truncated=truncated.sum())
    assert min(endings.values()) > 0, endings


@pytest.mark.parametrize("mode", [AutoresetMode.SAME_STEP, AutoresetMode.DISABLED])
@pytest.mark.parametrize(
    "options", [{"level": "5x4/2"}, {"level": "5x5/5", "one_hot": True, **CLASSIC}]
)
def test_the_other_autoreset_modes_are_the_same_too(mode, options):
    batched, plain = both(mode, **options)
    rng, endings = np.random.default_rng(1), Counter()
    assert_same(batched.reset(seed=11), plain.reset(seed=11))
    for _ in range(80):
        actions = mixed_actions(plain, rng)
        *_, terminated, truncated, _ = step = batched.step(actions)
        assert_same(step, plain.step(actions))
        endings.update(terminated=terminated.sum(), truncated=truncated.sum())
        if mode is AutoresetMode.DISABLED and (ended := terminated | truncated).any():
            with pytest.raises(ResetNeeded, match=f"game {ended.argmax()} has ended"):
                batched.step(actions)
            assert_same(*(envs.reset(options={"reset_mask": ended}) for envs in (batched, plain)))
    assert min(endings.values()) > 0, endings


def test_make_vec_gives_the_batched_environment():
    envs = gymnasium.make_vec(NAME, 3, level="7x4/5", autoreset_mode="SameStep")
    assert isinstance(envs, MinesweeperVectorEnv)
    assert envs.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP
    assert envs.reset()[0].shape == (3, 4, 7)


def test_a_flood_across_a_large_board_is_the_same():
    batched, plain = both(level="70x50/30")
    assert_same(batched.reset(seed=1), plain.reset(seed=1))


def test_the_spaces_and_the_metadata_are_the_same():
    for options in {}, {"level": "7x4/5", "one_hot": True}:
        batched, plain = both(**options)
        for name in "observation_space", "action_space":
            assert getattr(batched, name) == getattr(plain, name)
            assert getattr(batched, f"single_{name}") == getattr(plain, f"single_{name}")
        assert batched.metadata == plain.metadata


@pytest.mark.parametrize("options", [{}, CLASSIC])
def test_each_way_to_reset_leads_to_the_same_boards(options):
    batched, plain = both(level="6x6/8", **options)
    some, rng = np.arange(GAMES) % 2 == 0, np.random.default_rng(2)
    for seed, asked in [
        ([9, 3, 3, 2**70, 0, 1], {}),
        (None, {}),
        (None, {"board": 40}),
        ([None, 5, None, None, 7, None], {}),
        (None, {"reset_mask": some}),
        (4, {"reset_mask": ~some, "board": 2}),
    ]:
        assert_same(*(envs.reset(seed=seed, options=dict(asked)) for envs in (batched, plain)))
        for actions in rng.integers(36, size=(4, GAMES)):
            assert_same(batched.step(actions), plain.step(actions))


def test_without_a_seed_every_game_plays_a_different_board():
    boards = [board for _ in range(2) for board in MinesweeperVectorEnv(3).reset()[0]]
    assert len({board.tobytes() for board in boards}) == 6


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
def test_it_renders_each_game_as_the_plain_environment_does(mode):
    batched, plain = both(level="9x5/8", render_mode=mode)
    assert_same(batched.reset(seed=1), plain.reset(seed=1))
    assert np.array_equal(batched.render(), plain.render())


def test_gymnasiums_wrappers_count_the_same_episodes():
    def episodes(envs):
        envs = RecordEpisodeStatistics(envs)
        envs.reset(seed=1)
        steps = map(envs.step, np.random.default_rng(3).integers(64, size=(20, GAMES)))
        ended = [info["episode"] for *_, info in steps if "episode" in info]
        return [(episode["r"].tolist(), episode["l"].tolist()) for episode in ended]

    batched, plain = map(episodes, both(level="8x8/10", reward="progress", **CLASSIC))
    assert batched == plain != []


def test_the_caller_may_keep_and_overwrite_whatever_a_step_returns():
    batched, plain = both(level="8x8/10", **CLASSIC)
    assert_same(batched.reset(seed=1), plain.reset(seed=1))
    steps = []
    for actions in np.random.default_rng(4).integers(64, size=(15, GAMES)):
        *arrays, info = step = batched.step(actions)
        assert_same(step, plain.step(actions))
        for array in *arrays, *info.values():
            array.fill(1)
            steps.append(array)
    assert all((array == 1).all() for array in steps)


@pytest.mark.parametrize(
    ("actions", "problem"),
    [
        ([0, 0, 0, 0, 64, 0], "from 0 to 63, but game 4 was given 64"),
        ([0, -1, 0, 0, 0, 0], "game 1 was given -1"),
        ([0] * 5, r"integers of shape \(6,\), not int\d+ of shape \(5,\)"),
        ([[0]] * 6, r"shape \(6, 1\)"),
        ([0.5] * 6, "not float64"),
    ],
)
def test_a_bad_action_is_refused_and_changes_no_game(actions, problem):
    batched, plain = both(level="8x8/10", **CLASSIC)
    assert_same(batched.reset(seed=1), plain.reset(seed=1))
    with pytest.raises(ValueError, match=problem):
        batched.step(actions)
    assert_same(batched.step(np.full(GAMES, 63, np.uint8)), plain.step([63] * GAMES))


def test_the_action_of_a_game_that_has_ended_is_ignored():
    batched, plain = both(level="4x4/7", start=(1, 1))
    assert_same(batched.reset(seed=1), plain.reset(seed=1))
    for action in 0, -1:
        assert_same(batched.step([action] * GAMES), plain.step([action] * GAMES))


def test_nothing_can_be_asked_before_the_first_reset():
    envs = MinesweeperVectorEnv(1, render_mode="ansi")
    partial_reset = lambda: envs.reset(options={"reset_mask": [True]})  # noqa: E731
    for call in lambda: envs.step([0]), envs.action_masks, envs.render, partial_reset:
        with pytest.raises(ResetNeeded):
            call()


@pytest.mark.parametrize("value", [-1, 1.5, "nonsense"])
@pytest.mark.parametrize(
    "option", ["num_envs", "level", "reward", "one_hot", "render_mode", "autoreset_mode"]
)
def test_a_bad_option_is_named(option, value):
    with pytest.raises(ValueError, match=option):
        MinesweeperVectorEnv(**{"num_envs": 2, option: value})


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        *[({"seed": seed}, "seed") for seed in (-1, 1.5, "ab", [1], [1, -1])],
        ({"options": {"board": -1}}, "board"),
        ({"options": {"reset_mask": [1, 0]}}, "reset_mask"),
    ],
)
def test_a_bad_argument_of_reset_is_named(arguments, name):
    envs = MinesweeperVectorEnv(2, level="beginner")
    envs.reset()
    with pytest.raises(ValueError, match=f"`{name}`"):
        envs.reset(**arguments)
