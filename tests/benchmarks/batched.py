"""Steps a second of `MinesweeperVectorEnv` beside Gymnasium's `SyncVectorEnv`, on one core."""

from statistics import median
from time import process_time

import gymnasium
import numpy as np

from arena.gym import MinesweeperVectorEnv
from tests.benchmarks.figure import Figure

GAMES = 256
CALLS = 100
ROUNDS = 9
CLASSIC = {"start": "bot", "first_click": "safe"}
SETTINGS = {
    "8x8/10 under the classic rule": {"level": "8x8/10", **CLASSIC},
    "`expert` from an open start": {"level": "expert"},
}


def measure(scale):
    calls = max(round(CALLS * scale), 1)
    for name, options in SETTINGS.items():
        batched = MinesweeperVectorEnv(GAMES, **options)
        plain = gymnasium.make_vec("arena.gym:Minesweeper-v0", GAMES, "sync", **options)
        rounds = [
            (speed(batched, calls, seed), speed(plain, calls, seed))
            for seed in range(0, ROUNDS * GAMES, GAMES)
        ]
        own, theirs = map(median, zip(*rounds, strict=True))
        ratio = median(own / theirs for own, theirs in rounds)
        yield Figure(
            f"Steps a second of {GAMES} games of {name}",
            f"{own:,.0f}, {ratio:.1f}x",
            f"`SyncVectorEnv` {theirs:,.0f}",
        )


def speed(envs, calls, seed):
    """Time random legal moves, with the resets and the choice of moves.

    A step that only resets a game takes time, but is not counted as a step.
    """
    rng, steps, ended = np.random.default_rng(seed), 0, 0
    began = process_time()
    _, info = envs.reset(seed=seed)
    for _ in range(calls):
        masks = info["action_mask"]
        actions = (masks + rng.random(masks.shape, np.float32)).argmax(axis=1)
        _, _, terminated, truncated, info = envs.step(actions)
        steps += GAMES - ended
        ended = np.count_nonzero(terminated | truncated)
    return steps / (process_time() - began)
