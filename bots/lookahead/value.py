"""What it is worth to survive a guess: the easier the moves that follow, the more."""

from itertools import islice

from bots.lookahead.dead import is_dead
from bots.lookahead.position import Position

# The weights are fitted to games in which rival guesses were played out on the same layout.
RISK_WEIGHTS = (0.68, 0.29, 0.13, 0.1, 0.05, 0.05, 0.06, 0.06)
WORST_RISK = 0.5

# With only a safe cell or two, play goes on if a number proves more, as it does among few cells.
FEW_SAFE_CELLS = 2
FOOTHOLD_BONUS = 0.026
FOOTHOLD_COST_PER_NEIGHBOUR = 0.0076


def value(position: Position) -> float:
    """1 if many safe moves are at hand, and less for each risk among the next few.

    Only living cells count as moves: a dead one leads nowhere, even when it is safe.
    """
    living = (cell for cell in position.analysis.safe if not is_dead(position, cell))
    safe = list(islice(living, len(RISK_WEIGHTS)))
    risks = (
        min(risk, WORST_RISK)
        for cell, risk in position.analysis.guesses()
        if risk >= WORST_RISK or not is_dead(position, cell)
    )
    worth = 1 - sum(weight * next(risks, WORST_RISK) for weight in RISK_WEIGHTS[len(safe) :])
    if 0 < len(safe) <= FEW_SAFE_CELLS:
        neighbours = min(len(position.undecided_around(cell)) for cell in safe)
        worth += FOOTHOLD_BONUS - FOOTHOLD_COST_PER_NEIGHBOUR * neighbours
    return worth
