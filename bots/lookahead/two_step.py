"""Score a guess by its own safety and by the positions that it may lead to."""

from contextlib import suppress
from math import isclose

from arena import Cell
from bots.lookahead.budget import Budget, OverBudget
from bots.lookahead.network import Network
from bots.lookahead.outcome import Outcome, Outcomes
from bots.lookahead.position import Position, steady
from bots.lookahead.prospect import Prospect
from bots.lookahead.shortlist import shortlist

NEGLIGIBLE = 0.05  # This share of a guess's outcomes is taken to be as good as the rest.
HOPE = 1.15  # Outcomes still to come are worth at most this many times the leader's mean.
BUDGET = 1_000_000  # Steps of analysis for one move.
STEPS_PER_FRONTIER_CELL = 100  # What it costs, in the same steps, to describe an outcome.

_value = Network("value", Prospect._fields + Outcome._fields)


def best_guess(position: Position) -> Cell:
    """The shortlisted cell with the highest score, among those that the budget allows."""
    choices = shortlist(position)
    two_outcomes = 2 * STEPS_PER_FRONTIER_CELL * len(position.frontier)
    if len(choices) == 1 or two_outcomes > BUDGET:
        return next(iter(choices))
    contest = _Contest(position, next(iter(choices)))
    with suppress(OverBudget):
        for cell, prospect in choices.items():
            contest.enter(cell, prospect)
    return contest.leader


class _Contest:
    """A guess scores the sum of each outcome's chance times its value."""

    def __init__(self, position: Position, leader: Cell) -> None:
        self.leader, self._to_beat = leader, 0.0
        self._position, self._outcomes = position, Outcomes(position)
        self._budget = Budget(BUDGET)

    def enter(self, cell: Cell, prospect: Prospect) -> None:
        position, safety = self._position, 1 - prospect.risk
        hope = HOPE * self._to_beat / (1 - position.risk(self.leader))
        score = seen = 0.0
        for number in position.likely_numbers(cell):
            if after := position.showing(cell, number, self._budget):
                chance = after.layouts / position.layouts
                if isclose(chance, safety):
                    return  # It is dead, though not plainly.
                self._budget.spend(STEPS_PER_FRONTIER_CELL * len(after.frontier))
                score += chance * _value(prospect + self._outcomes.describe(cell, after))
                seen += chance
                if score + (safety - seen) * hope < self._to_beat:
                    return
                if seen >= (1 - NEGLIGIBLE) * safety:
                    break
        score *= safety / seen
        if steady(score) > steady(self._to_beat):
            self.leader, self._to_beat = cell, score
