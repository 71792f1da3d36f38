"""Steps a second of the Gymnasium environment beside popgym's, on 8x8 with 10 mines."""

from random import Random
from statistics import median
from time import process_time

import gymnasium
from popgym.envs.minesweeper import MineSweeperHard

from tests.benchmarks.figure import Figure

SIDE = 8
EPISODES = 3000
ROUNDS = 9
RULES = {
    "the agent starting under the classic rule": {"start": "bot", "first_click": "safe"},
    "from an open start": {},
}


def measure(scale):
    rng = Random(0)
    # Going through the cells in a random order, and skipping open ones, makes random legal moves.
    orders = [rng.sample(range(SIDE**2), SIDE**2) for _ in range(max(round(EPISODES * scale), 1))]
    for name, options in RULES.items():
        ours = gymnasium.make("arena.gym:Minesweeper-v0", level="8x8/10", **options)
        rounds = [
            (speed(ours, our_episode, orders), speed(MineSweeperHard(), popgym_episode, orders))
            for _ in range(ROUNDS)
        ]
        own, theirs = map(median, zip(*rounds, strict=True))
        ratio = median(own / theirs for own, theirs in rounds)
        yield Figure(
            f"Steps a second on 8x8/10, {name}",
            f"{own:,.0f}, {ratio:.2f}x",
            f"popgym {theirs:,.0f}",
        )


def speed(env, episode, orders):
    env.reset(seed=0)
    began = process_time()
    steps = sum(episode(env, order) for order in orders)
    return steps / (process_time() - began)


def our_episode(env, order):
    _, info = env.reset()
    steps = 0
    for action in order:
        if info["action_mask"][action]:
            _, _, terminated, _, info = env.step(action)
            steps += 1
            if terminated:
                break
    return steps


def popgym_episode(env, order):
    """It opens one cell a step and never floods, so each cell is still closed in its turn."""
    env.reset()
    for steps, action in enumerate(order, 1):
        if env.step(divmod(action, SIDE))[2]:
            return steps
    raise AssertionError("opening every cell ends a game")
