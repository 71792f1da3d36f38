"""Score a guess by its own safety and by the positions that it may lead to."""

from contextlib import suppress
from math import isclose

from arena import Cell
from bots.lookahead.budget import Budget, OverBudget
from bots.lookahead.candidates import Candidate, candidates
from bots.lookahead.position import Position
from bots.lookahead.value import value

MOST_CANDIDATES = 14
NEGLIGIBLE = 0.005  # Outcomes that are this unlikely, all together, are not analysed.
RARE_VALUE = 0.95  # What they are taken to be worth.
HOPE = 0.97  # A candidate is dropped if it would lose with its other outcomes worth this.
BUDGET = 1_000_000  # Steps of analysis for one move.


def best_guess(position: Position) -> Cell:
    """The candidate with the highest score, among those that the budget allows."""
    choices = candidates(position)[:MOST_CANDIDATES]
    best, best_score = choices[0].cell, 0.0
    budget = Budget(BUDGET)
    with suppress(OverBudget):
        for candidate in choices:
            score = _score(position, candidate, best_score, budget)
            if score > best_score:
                best, best_score = candidate.cell, score
    return best


def _score(position: Position, candidate: Candidate, to_beat: float, budget: Budget) -> float:
    """The sum of each outcome's chance times its value; or 0 once that cannot beat `to_beat`."""
    score = 0.0
    unseen = candidate.safety  # The chance of the outcomes that are still to come.
    for number in position.likely_numbers(candidate.cell):
        if score + unseen * HOPE <= to_beat:
            return 0
        if unseen < NEGLIGIBLE:
            break
        if after := position.showing(candidate.cell, number, budget):
            chance = after.layouts / position.layouts
            if isclose(chance, candidate.safety):
                return 0  # It is dead, though not plainly.
            score += chance * value(after)
            unseen -= chance
    return score + unseen * RARE_VALUE
