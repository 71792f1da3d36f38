"""Analyse the positions that opening a cell may lead to, within a budget.

The budget counts work and not seconds, so every machine makes the same moves.
"""

from arena import Cell, Position
from arena_bots.lookahead.arrays import rounded


class BudgetSpent(Exception):
    """A search has used all its steps."""


class Budget:
    """The steps that a search has left."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left <= 0:
            raise BudgetSpent


def imagine(position: Position, cell: Cell, number: int, budget: Budget) -> Position | None:
    """Return the position if `cell` showed `number`, or None if it cannot. Raises `BudgetSpent`."""
    try:
        after = position.showing(cell, number, work_limit=budget.left)
    except ValueError:
        raise BudgetSpent from None
    budget.spend((after or position).analysis.work)
    return after


def likely_numbers(position: Position, cell: Cell) -> list[int]:
    """Return the numbers that `cell` might show, the nearest to their mean first."""
    risks = [risk for risk in map(position.risk, position.neighbours(cell)) if risk]
    numbers = range(risks.count(1), len(risks) + 1)
    mean = sum(risks)
    gaps = rounded([abs(number - mean) for number in numbers])
    return [numbers[place] for place in gaps.argsort(kind="stable")]
