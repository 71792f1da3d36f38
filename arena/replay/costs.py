"""Work out what each guess of one game cost, within a budget for the whole game."""

from collections.abc import Callable, Sequence

from msgspec import structs

from arena.evaluation import PLAY_OUTS, move_cost
from arena.game import Cell, Label, Size, Step, View

GAME_PLAY_OUTS = 10 * PLAY_OUTS  # Shared among the guesses: about as much work as ten `evaluate`s.
MOST_GUESSES = 100
MOST_CELLS = 50_000  # The limit on guesses times cells, since a large board is slow to play out.


def affordable(steps: Sequence[Step], size: Size) -> list[int]:
    """Return the indexes of the guesses that the budget allows to be evaluated, the last first."""
    most = max(min(MOST_GUESSES, MOST_CELLS // (size.width * size.height)), 1)
    risks = [made for made, step in enumerate(steps) if step.label is not Label.PROVEN_SAFE]
    return risks[::-1][:most]


def with_cost(
    step: Step,
    view: View,
    *,
    guesses: int,
    closed_start: Cell | None,
    note: Callable[[str], object] | None,
) -> Step:
    """Return `step` with its cost in `view`. The game's budget is shared among `guesses` steps.

    `closed_start` is the start cell if that is still closed. It is known to be safe, so it counts
    as the best cell. The step is returned unchanged if `view` is too large to evaluate.
    """
    play_outs = min(GAME_PLAY_OUTS // guesses, PLAY_OUTS)
    if not (found := move_cost(view, step.cell, play_outs=play_outs, note=note)):
        return step
    is_unbeaten = (step.fifty_fifty or found.exact) and found.interval == (0, 0)
    return structs.replace(
        step,
        cost=found.cost,
        cost_interval=found.interval,
        best=step.cell if is_unbeaten else closed_start or found.best,
        best_is_clear=found.best_is_clear,
        exact=found.exact,
    )
