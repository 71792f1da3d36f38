"""The `lookahead` bot: it opens all that is proven safe, and guesses with the next move in mind."""

import os

# The networks are too small to gain from threads, and on a machine with many cores NumPy's would
# reserve more memory than a bot is allowed. This is read when NumPy is first imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from arena import Cell, View, analyze
from bots.lookahead.endgame import best_play
from bots.lookahead.fifty_fifty import unavoidable
from bots.lookahead.position import Position
from bots.lookahead.two_step import best_guess
from bots.opening import first_cell


def move(view: View) -> Cell | list[Cell]:
    """The cells to open next, on a board that is not yet cleared."""
    if first := first_cell(view):
        return first
    # On most turns single numbers prove a cell safe, and nothing needs counting.
    if safe := analyze(view, work_limit=0).safe:
        return safe
    analysis = analyze(view)
    if analysis.safe:
        return analysis.safe
    if analysis.too_large:
        return next(cell for cell in view.closed() if analysis.probability(cell) is None)
    position = Position.of(view, analysis)
    return unavoidable(position) or best_play(position) or best_guess(position)
