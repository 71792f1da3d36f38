"""Which boards a fit plays, and the command that repeats the fit."""

import shlex
from itertools import product
from typing import NamedTuple

from arena import Simulation

PROGRAM = "python -m arena_bots.fitting"


class FitPlan(NamedTuple):
    """The options that decide a fit's boards. The boards take each level and rule in turn."""

    seed: str = "fit"
    levels: tuple[str, ...] = ("expert", "intermediate", "normal")
    first_clicks: tuple[str, ...] = ("zero", "safe")

    def game(self, round_number: int, board: int) -> Simulation:
        """Return one board, with no cell open. Raises `ValueError` for a bad level or rule."""
        kinds = list(product(self.levels, self.first_clicks))
        level, first_click = kinds[board % len(kinds)]
        seed = self.seed if round_number == 1 else f"{self.seed}, round {round_number}"
        return Simulation(level, seed=seed, board=board, start="bot", first_click=first_click)

    def check(self) -> None:
        """Raise `ValueError` unless every kind of board can be dealt."""
        for board in range(len(self.levels) * len(self.first_clicks)):
            self.game(1, board)

    def flags(self) -> str:
        words = [f"--seed={self.seed}", *(f"--level={level}" for level in self.levels)]
        return shlex.join([*words, *(f"--first-click={rule}" for rule in self.first_clicks)])

    def command(self, boards: int, rounds: int) -> str:
        return f"{PROGRAM} FOLDER --boards={boards} --rounds={rounds} {self.flags()}"
