"""The Gymnasium environments.

Importing this registers "arena.gym:Minesweeper-v0". `gymnasium.make` gives one game, and
`gymnasium.make_vec` gives a `MinesweeperVectorEnv`, which steps many of them at once.
"""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "arena.gym needs Gymnasium; install the extra: pip install 'minesweeper-arena[gym]', "
        "or '.[gym]' in a clone",
        name=error.name,
    ) from error

from arena.simulation.vector_environment import MinesweeperVectorEnv

__all__ = ["MinesweeperVectorEnv"]

# The environment checks its own calls, and a wrapper would hide `action_masks`.
gymnasium.register(
    "Minesweeper-v0",
    entry_point="arena.simulation.environment:Environment",
    vector_entry_point="arena.simulation.vector_environment:MinesweeperVectorEnv",
    order_enforce=False,
    disable_env_checker=True,
)
