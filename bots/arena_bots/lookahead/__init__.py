"""The `lookahead` bot: it opens all that is proven safe, and guesses with the next move in mind."""

from arena import Analysis, Cell, Position, View, analyze, search_endgame, unbeatable_cells
from arena import fifty_fifties as find_fifty_fifties
from arena_bots.lookahead.candidates import find_candidates
from arena_bots.lookahead.network import SHIPPED, read_networks
from arena_bots.lookahead.shortlist import WIDE, make_shortlist
from arena_bots.lookahead.traps import Traps
from arena_bots.lookahead.two_step import best_guess, score_guesses
from arena_bots.opening import first_cell

ENDGAME = 2000  # By default, the most layouts that are searched to the end.
LARGEST_ENDGAME = 50_000  # The search declines more layouts than this.
SEARCH_WIDTH = 2  # The cells tried for each move after the first.
SEARCH_BUDGET = 250_000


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
    _check(endgame, fifty_fifties=fifty_fifties, networks=networks, look_ahead=look_ahead)
    # The weights are read now, so that a bad folder is reported before the first guess.
    fitted = read_networks(str(weights)) if networks else None
    if first := first_cell(view):
        return first
    analysis = analyze_enough(view)
    if analysis.safe:
        return analysis.safe
    if analysis.too_large:
        return next(cell for cell in view.closed() if analysis.probability(cell) is None)

    position = Position(analysis)
    if fifty_fifties and (unbeatable := unbeatable_cells(position)):
        return unbeatable[0]
    if position.layouts <= endgame and (
        play := search_endgame(position, width=SEARCH_WIDTH, budget=SEARCH_BUDGET)
    ):
        return play.cell
    # Neither half of this chain is proven best, but putting it off loses more than it gains.
    chain = next(iter(find_fifty_fifties(position)), None) if fifty_fifties else None
    if not fitted:
        return (chain or find_candidates(position, Traps(position)))[0]
    if not look_ahead:
        return next(iter(make_shortlist(position, Traps(position), fitted.glance, chain)))
    return best_guess(position, fitted, chain)


def hunches(view: View) -> dict[Cell, float]:
    """Return up to eight promising guesses with their scores, or none if no judgement is needed.

    A score is about in proportion to the chance of clearing the board.
    """
    if first_cell(view) or (analysis := analyze_enough(view)).safe or analysis.too_large:
        return {}
    if unbeatable_cells(position := Position(analysis)):
        return {}
    chain = next(iter(find_fifty_fifties(position)), None)
    return score_guesses(position, read_networks(SHIPPED), chain, WIDE)


def analyze_enough(view: View) -> Analysis:
    """Analyse `view`, but count layouts only if single numbers prove no cell safe."""
    quick = analyze(view, work_limit=0)
    return quick if quick.safe else analyze(view)


def _check(endgame: int, **switches: bool) -> None:
    if type(endgame) is not int or not 0 <= endgame <= LARGEST_ENDGAME:
        raise ValueError(f"`endgame` is a number of layouts, from 0 to {LARGEST_ENDGAME}")
    for name, value in switches.items():
        if not isinstance(value, bool):
            raise ValueError(f"`{name}` is true or false, not {value!r}")
