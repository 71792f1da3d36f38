"""The `search` bot: it tries out the guesses that `lookahead` can only judge."""

from arena import Cell, Position, View, analyze, choose_guess, load_engine, search_endgame
from arena_bots import lookahead

ENDGAME = 10_000  # The most layouts for which a search to the end is tried.
ENDGAME_BUDGET = 400_000

load_engine()  # Now, before any clock runs.


def move(view: View, *, work: float = 60) -> Cell | list[Cell]:
    """`work` is the most that the play-outs of one guess may take, in millions of steps."""
    if type(work) not in (int, float) or not work > 0:
        raise ValueError(f"`work` is a number above zero, not {work!r}")
    if not (hunches := lookahead.hunches(view)):
        return lookahead.move(view)
    position = Position(analyze(view))
    if position.layouts <= ENDGAME:
        for width in None, 2:  # Exactly if possible, or else with two cells for each later move.
            if play := search_endgame(position, width=width, budget=ENDGAME_BUDGET):
                return play.cell
    return choose_guess(view, hunches, work=work, seed=view.seed)
