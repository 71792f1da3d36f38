"""One game, a step at a time, with no server and no process."""

# mypy: implicit-reexport
from arena.simulation.expected import ScoredSimulation
from arena.simulation.fixture import (
    BOT_STARTS,
    Fixture,
    Start,
    board_secret,
    read_first_click,
    read_rules,
    read_seed,
    read_start,
    tournament_rules,
)
from arena.simulation.stepping import Simulation, TimedSimulation
