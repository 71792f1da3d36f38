"""One game, a step at a time, with no server and no process."""

from arena.simulation.fixture import Fixture, Start, board_secret, tournament_rules
from arena.simulation.stepping import Simulation, TimedSimulation

__all__ = ["Fixture", "Simulation", "Start", "TimedSimulation", "board_secret", "tournament_rules"]
