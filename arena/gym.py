"""Registers the environment, for `gymnasium.make("arena.gym:Minesweeper-v0")`."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "arena.gym needs Gymnasium; install the extra: pip install 'minesweeper-arena[gym]', "
        "or '.[gym]' in a clone",
        name=error.name,
    ) from error

# The environment checks its own calls, and a wrapper would hide `action_masks`.
gymnasium.register(
    "Minesweeper-v0",
    entry_point="arena.simulation.environment:Environment",
    order_enforce=False,
    disable_env_checker=True,
)
