"""The `lookahead` bot: it opens all that is proven safe, and guesses with the next move in mind."""

from arena import Cell, View, analyze
from bots.lookahead.endgame import best_play
from bots.lookahead.fifty_fifty import unavoidable
from bots.lookahead.position import Position
from bots.lookahead.two_step import best_guess


def move(view: View) -> Cell | list[Cell]:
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
