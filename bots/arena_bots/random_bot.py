"""The `random` bot: it opens any closed cell."""

import random

from arena import Cell, View
from arena_bots.opening import first_cell


class Bot:
    """Made afresh for each board."""

    def __init__(self) -> None:
        self.rng = random.Random()

    def move(self, view: View) -> Cell:
        if view.turn == 1:
            self.rng.seed(view.seed)
        return first_cell(view) or self.rng.choice(view.closed())
