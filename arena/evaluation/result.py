"""The result of `evaluate`. Chances and costs are shares from 0 to 1."""

from typing import NamedTuple

from msgspec import Struct

from arena.game import Cell

Interval = tuple[float, float]
"""The two ends of a 95% interval, which are equal if the figure is exact."""


class Worth(NamedTuple):
    """What a search or play-outs found out about one cell."""

    cell: Cell
    win: float
    win_interval: Interval
    cost: float
    cost_interval: Interval


class Guess(Struct, frozen=True):
    """What opening one cell next is worth."""

    cell: Cell
    risk: float
    win: float  # The chance of clearing the board, which includes surviving this cell.
    win_interval: Interval
    cost: float  # How far `win` is below the best cell's, or 0 if it is not below.
    cost_interval: Interval
    dead: bool  # Whether the cell can show only one number.


class Evaluation(Struct, frozen=True):
    """The candidates of one position, the best first."""

    best: Cell
    exact: bool  # Whether a full search gave the figures. If not, play-outs did.
    best_is_clear: bool  # False if the play-outs cannot tell the best cell from another.
    leaders: list[Cell]  # The best cell, and each that is not shown to be worse.
    fifty_fifties: list[list[Cell]]
    guesses: list[Guess]

    def guess(self, cell: Cell) -> Guess:
        """Return the entry of `guesses` for `cell`. Raises `KeyError` if it was no candidate."""
        return {guess.cell: guess for guess in self.guesses}[cell]
