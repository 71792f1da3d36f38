"""The features of an outcome: the position after a guess was safe and showed some number."""

from math import copysign, log, log1p
from operator import sub
from typing import NamedTuple

from arena import Cell, Position, living_cells

# The networks were fitted with these values.
NEXT_MOVES = 6
WORST_RISK = 0.5


class OutcomeFeatures(NamedTuple):
    """One outcome as the `value` network sees it. Its floats are logarithms, except for chances."""

    surprise: float  # The negative logarithm of the outcome's chance.
    undecided_around: int  # The undecided neighbours of the guessed cell.
    undecided_share: float  # The share of the undecided cells that are still undecided.
    # The cells that are now proven safe. Only `dead_safe` counts the dead ones.
    safe: float
    dead_safe: float
    safe_zero_chance: float  # The highest chance that one of them shows a zero.
    safe_neighbours: int  # The fewest undecided neighbours that one of them has.
    frontier_reached: float  # The frontier cells that they touch.
    inland_reached: float
    # The next moves: the safe cells, and then the safest living guesses.
    first_risk: float
    second_risk: float
    third_risk: float
    fourth_risk: float
    sixth_risk: float
    frontier_risk: float  # The risk of the safest living cell on the frontier, up to WORST_RISK.
    guess_neighbours: int  # That cell's undecided neighbours.
    # How the position has changed.
    more_inland_risk: float
    more_dead: float
    more_variance: float
    more_likely_mines: float
    # What is left.
    inland: float
    frontier: float
    safe_zeros: float  # The zeros to be expected among the living safe cells.
    new_mines: float  # The cells that are now proven to be mines.


class OutcomeDescriber:
    """Works out the features of each outcome of the guesses in one position."""

    def __init__(self, before: Position) -> None:
        self._before = before
        self._frontier_sums = _frontier_sums(before, living_cells(before, before.frontier))

    def describe(self, cell: Cell, after: Position) -> OutcomeFeatures:
        before = self._before
        safe, guesses = (
            living_cells(after, after.analysis.safe),
            living_cells(after, after.frontier),
        )
        reached = after.undecided & after.around(safe)
        risks = _next_risks(after, len(safe), guesses)
        guess = min(guesses, key=after.frontier.__getitem__, default=None)
        zero_chances = list(map(after.zero_chance, safe))
        changes = map(sub, _frontier_sums(after, guesses), self._frontier_sums)
        dead, variance, likely_mines = [copysign(log1p(abs(size)), size) for size in changes]
        decided = len(before.undecided) - 1 - len(after.undecided)
        return OutcomeFeatures(
            surprise=log(before.layouts) - log(after.layouts),
            undecided_around=len(after.undecided_around(cell)),
            undecided_share=log((1 + len(after.undecided)) / len(before.undecided)),
            safe=log1p(len(safe)),
            dead_safe=log1p(len(after.analysis.safe) - len(safe)),
            safe_zero_chance=max(zero_chances, default=0),
            safe_neighbours=min(map(len, map(after.undecided_around, safe)), default=0),
            frontier_reached=log1p(len(reached - after.inland)),
            inland_reached=log1p(len(reached & after.inland)),
            first_risk=risks[0],
            second_risk=risks[1],
            third_risk=risks[2],
            fourth_risk=risks[3],
            sixth_risk=risks[5],
            frontier_risk=min(after.risk(guess), WORST_RISK) if guess else WORST_RISK,
            guess_neighbours=len(after.undecided_around(guess)) if guess else 0,
            more_inland_risk=after.inland_risk - before.inland_risk if after.inland else 0,
            more_dead=dead,
            more_variance=variance,
            more_likely_mines=likely_mines,
            inland=log1p(len(after.inland)),
            frontier=log1p(len(after.frontier)),
            safe_zeros=log1p(sum(zero_chances)),
            new_mines=log1p(decided - len(after.analysis.safe)),
        )


def _frontier_sums(position: Position, guesses: list[Cell]) -> tuple[int, float, float]:
    """Return the frontier's count of dead cells, summed variance and sum of cubed risks.

    The cubes are a measure of how many cells are likely to be mines.
    """
    risks = position.frontier.values()
    variance = sum([risk * (1 - risk) for risk in risks])
    return len(risks) - len(guesses), variance, sum([risk * risk * risk for risk in risks])


def _next_risks(position: Position, safe_moves: int, guesses: list[Cell]) -> list[float]:
    """Return the risks of the next moves, the lowest first, as if none revealed anything new."""
    risks = [0.0] * safe_moves + [WORST_RISK] * NEXT_MOVES
    risks += map(position.frontier.__getitem__, guesses)
    risks += [position.inland_risk] * min(len(position.inland), NEXT_MOVES)
    return sorted(risks)
