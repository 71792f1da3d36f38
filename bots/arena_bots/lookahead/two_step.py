"""Score a guess by its own safety and by the positions that it may lead to."""

from collections.abc import Iterable
from contextlib import suppress
from math import isclose
from statistics import fmean

import numpy as np

from arena import Cell, Position
from arena_bots.lookahead.arrays import Floats, rounded
from arena_bots.lookahead.network import Networks
from arena_bots.lookahead.outcome_features import OutcomeDescriber
from arena_bots.lookahead.outcomes import Budget, BudgetSpent, imagine, likely_numbers
from arena_bots.lookahead.shortlist import NARROW, Breadth, make_shortlist
from arena_bots.lookahead.traps import Traps

NEGLIGIBLE = 0.01  # This share of a guess's outcomes may be skipped, and is assumed to be average.
BUDGET = 1_000_000  # Steps of analysis for one move.
STEPS_PER_FRONTIER_CELL = 100  # What it costs, in the same steps, to describe an outcome.


def best_guess(position: Position, networks: Networks, among: list[Cell] | None = None) -> Cell:
    scores = score_guesses(position, networks, among, NARROW)
    return max(scores, key=scores.__getitem__)


def score_guesses(
    position: Position, networks: Networks, among: list[Cell] | None, breadth: Breadth
) -> dict[Cell, float]:
    """Return the score of each shortlisted cell that the budget covers. A lone one scores 1.

    A guess scores its safety times the mean value of its outcomes.
    `among` is as for `make_shortlist`.
    """
    traps = Traps(position)
    choices = make_shortlist(position, traps, networks.glance, among, breadth)
    two_outcomes = 2 * STEPS_PER_FRONTIER_CELL * len(position.frontier)
    futures = futures_of(position, choices) if len(choices) > 1 and two_outcomes <= BUDGET else {}
    if len(futures) < 2:
        return {next(iter(futures or choices)): 1.0}

    values = iter(networks.value(outcome_inputs(position, traps, choices, futures)).tolist())
    scores = []
    for cell, afters in futures.items():
        chances = [after.layouts / position.layouts for after in afters]
        scores.append((1 - position.risk(cell)) * fmean([next(values) for _ in afters], chances))
    return dict(zip(futures, rounded(scores).tolist(), strict=True))


def futures_of(position: Position, cells: Iterable[Cell]) -> dict[Cell, list[Position]]:
    """Return the likely outcomes of each cell that is not dead, until the budget runs out."""
    budget, futures = Budget(BUDGET), {}
    with suppress(BudgetSpent):
        for cell in cells:
            if afters := _likely_outcomes(position, cell, budget):
                futures[cell] = afters
    return futures


def _likely_outcomes(position: Position, cell: Cell, budget: Budget) -> list[Position]:
    """Return all but a negligible share of the outcomes of `cell`, or none if it is dead."""
    safety, seen, afters = 1 - position.risk(cell), 0.0, []
    for number in likely_numbers(position, cell):
        if after := imagine(position, cell, number, budget):
            chance = after.layouts / position.layouts
            if isclose(chance, safety):
                return []
            budget.spend(STEPS_PER_FRONTIER_CELL * len(after.frontier))
            afters.append(after)
            seen += chance
            if seen >= (1 - NEGLIGIBLE) * safety:
                break
    return afters


def outcome_inputs(
    position: Position,
    traps: Traps,
    features: dict[Cell, Floats],
    futures: dict[Cell, list[Position]],
) -> Floats:
    """Return the inputs of the `value` network, with a row for each outcome of each guess."""
    branches = [(cell, after) for cell, afters in futures.items() for after in afters]
    cells, afters = zip(*branches, strict=True)
    outcomes = list(map(OutcomeDescriber(position).describe, cells, afters))
    return np.hstack([[features[cell] for cell in cells], outcomes, traps.changes(afters)])
