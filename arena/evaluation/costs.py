"""What one move cost. Replays, reviews, `diff`, `check` and feedback all ask here."""

from typing import Any, NamedTuple

from arena.evaluation.evaluating import evaluate
from arena.evaluation.position import PositionTooLarge
from arena.game import Cell, View
from arena.proofs import explain


class MoveCost(NamedTuple):
    """How much less often a move clears the board than the `best` one does."""

    cost: float
    interval: tuple[float, float]
    best: Cell
    best_is_clear: bool = True
    exact: bool = True


def move_cost(
    view: View, cell: Cell | None, *, against: Cell | None = None, **options: Any
) -> MoveCost | None:
    """Return the cost of opening `cell`, or with None of giving up. The options are `evaluate`'s.

    The move is held `against` one other cell, or else against the best that can be found. Returns
    None if the position is too large to judge.
    """
    if against is None and (proof := explain(view)):
        against = proof.cell  # No move beats a safe cell, and this is the one that is explained.
    try:
        found = evaluate(view, against, also=[cell] if cell else [], **options)
    except PositionTooLarge:
        return None
    best = found.guesses[0]
    cost, interval = best.win, best.win_interval
    if cell:
        cost, interval = found.guess(cell).cost, found.guess(cell).cost_interval
    return MoveCost(cost, interval, found.best, found.best_is_clear, found.exact)


def cost_in_points(cost: float, interval: tuple[float, float]) -> str:
    """Format a cost, as in `12.3 points (10.1 to 14.5)`. An exact figure gets no interval."""
    low, high = interval
    spread = "" if low == high else f" ({100 * low:.1f} to {100 * high:.1f})"
    return f"{100 * cost:.1f} points{spread}"
