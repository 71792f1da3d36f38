"""The `exact` bot: it opens all that is proven safe, or else the cell with the lowest risk."""

from arena import Cell, View, analyze
from arena_bots.opening import first_cell


def move(view: View) -> Cell | list[Cell]:
    if first := first_cell(view):
        return first
    analysis = analyze(view)
    if analysis.safe:
        return analysis.safe
    if analysis.safest:
        return analysis.safest
    # The position is too large to count, so take any cell that is not a proven mine.
    return next(cell for cell in view.closed() if analysis.probability(cell) is None)
