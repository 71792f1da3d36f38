"""Find which of many suspect moves were real mistakes, and not just bad luck."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from arena.evaluation import evaluate, load_engine
from arena.game import BadInput, Cell, View

MOST_SUSPECTS = 200
_SCREENING_PLAY_OUTS = 200
_CONFIRMING_PLAY_OUTS = 4000
_LEAST_COST = 0.005  # A mistake's whole interval is above this.

_Key = TypeVar("_Key")


class Suspect(NamedTuple):
    """A move, and another that may have been better. With no `cell`, the bot stopped there."""

    view: View
    cell: Cell | None
    better: Cell


class MoveCost(NamedTuple):
    """How much less often a move clears the board than a better one does."""

    cost: float
    interval: tuple[float, float]


def cost_in_points(cost: float, interval: tuple[float, float]) -> str:
    """Format a cost, as in `12.3 points (10.1 to 14.5)`. An exact figure gets no interval."""
    low, high = interval
    spread = "" if low == high else f" ({100 * low:.1f} to {100 * high:.1f})"
    return f"{100 * cost:.1f} points{spread}"


def confirm_mistakes(
    suspects: Mapping[_Key, Suspect], limit: int, note: Callable[[str], None]
) -> dict[_Key, MoveCost]:
    """Return the costs of up to `limit` real mistakes, the costliest first.

    The highest of many noisy estimates is too high. So a few play-outs choose the likeliest
    mistakes, and each is then measured on other layouts.
    """
    if suspects:
        load_engine(note)
    rough = {
        key: _cost(suspect, _SCREENING_PLAY_OUTS, "screening", search=False).cost
        for key, suspect in suspects.items()
    }
    confirmed = {}
    likeliest = sorted(filter(rough.__getitem__, rough), key=rough.__getitem__, reverse=True)
    for key in likeliest[: 2 * limit]:
        measured = _cost(suspects[key], _CONFIRMING_PLAY_OUTS, "confirming", search=True)
        if measured.interval[0] > _LEAST_COST:
            confirmed[key] = measured
    return dict(sorted(confirmed.items(), key=lambda item: -item[1].cost)[:limit])


def _cost(suspect: Suspect, play_outs: int, seed: str, *, search: bool) -> MoveCost:
    view, cell, better = suspect
    cells = [better] if cell is None else [better, cell]
    try:
        found = evaluate(view, cells, play_outs=play_outs, seed=seed, search=search)
    except BadInput:  # The position is too large to judge.
        return MoveCost(0.0, (0.0, 1.0))
    if cell is None:
        return MoveCost(found.guess(better).win, found.guess(better).win_interval)
    return MoveCost(found.guess(cell).cost, found.guess(cell).cost_interval)
