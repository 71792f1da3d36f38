"""The Gymnasium environments.

Importing this registers the one for `gymnasium.make("arena.gym:Minesweeper-v0")`.
`MinesweeperVectorEnv` steps many of the same games at once.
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
    order_enforce=False,
    disable_env_checker=True,
)
