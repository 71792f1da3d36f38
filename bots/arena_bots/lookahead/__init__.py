"""The `lookahead` bot: it opens all that is proven safe, and guesses with the next move in mind."""

from arena import Analysis, Cell, Position, View, analyze
from arena_bots.lookahead.guessing import ENDGAME, Guesser
from arena_bots.lookahead.network import SHIPPED
from arena_bots.opening import first_cell


def move(
    view: View,
    *,
    weights: str = SHIPPED,
    fifty_fifties: bool = True,
    endgame: int = ENDGAME,
    networks: bool = True,
    look_ahead: bool = True,
) -> Cell | list[Cell]:
    """Return the cells to open next, on a board that is not yet cleared.

    `weights` is a folder that `arena_bots.fitting` wrote. A position with at most `endgame` layouts
    is searched to the end. Setting any other parameter to false turns that technique off.
    """
    guesser = Guesser(
        weights=str(weights),
        fifty_fifties=fifty_fifties,
        endgame=endgame,
        networks=networks,
        look_ahead=look_ahead,
    )
    if first := first_cell(view):
        return first
    analysis = analyze_enough(view)
    if analysis.safe:
        return analysis.safe
    if analysis.too_large:
        return next(cell for cell in view.closed() if analysis.probability(cell) is None)
    return guesser.guess(Position(analysis))


def analyze_enough(view: View) -> Analysis:
    """Analyse `view`, but count layouts only if single numbers prove no cell safe."""
    quick = analyze(view, work_limit=0)
    return quick if quick.safe else analyze(view)
