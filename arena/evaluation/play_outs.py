"""Value cells by playing them out in the engine, all on the same layouts.

The best of several noisy estimates is too high. So the best cell is chosen on some layouts, and
every figure that is reported is then measured on others.
"""

from collections.abc import Sequence
from math import inf

import numpy as np

from arena.engine import CLOSED, Root, Spare, TooWide
from arena.evaluation.estimates import (
    Z_95,
    Estimate,
    Floats,
    chance_of_winning,
    with_control_variate,
)
from arena.evaluation.position import Position, PositionTooLarge
from arena.evaluation.result import Interval, Worth
from arena.game import Cell, FirstClick

WORK_PER_PLAY_OUT = 3200  # The work budget of all the cells together is this times `play_outs`.
FEWEST_LAYOUTS = 32  # Choosing and measuring each play at least this many, even over the budget.
ROUND = 128  # The layouts that are played before any cell is dropped.
CLEARLY_BEHIND = 1.75  # A cell is dropped once it trails the leader by this many standard errors.


class PlayOuts:
    """The engine, set up for one position. Raises `ValueError` if that is too large for it."""

    def __init__(self, position: Position, seed: object) -> None:
        view = position.view
        numbers = [
            [int(shown) if shown.isdigit() else CLOSED for shown in row] for row in view.rows
        ]
        try:
            self._root = Root(np.array(numbers, np.int8), view.mines)
        except TooWide:
            raise PositionTooLarge("the position is too large to play out") from None
        self._position, self._seed = position, seed
        self._spare = Spare.NOTHING
        if not position.opened:
            self._spare = Spare.CELL if view.first_click == FirstClick.SAFE else Spare.NEIGHBOURS

    @property
    def work(self) -> int:
        return self._root.work

    def scores(self, cells: Sequence[Cell], layouts: range, until: float = inf) -> Floats:
        return self._root.play(cells, layouts, self._seed, self._spare, until)

    def safety(self, cell: Cell) -> float:
        return 1 - self._position.risk(cell) if self._position.opened else 1.0


def value_by_play_outs(
    games: PlayOuts, cells: list[Cell], most: int, known_best: Cell | None
) -> list[Worth]:
    """Value each of `cells` with at most `most` play-outs. The one that is chosen comes first."""
    if len(cells) == 1:
        return _measure(games, cells[0], {cells[0]: most}, first=0)
    budget = WORK_PER_PLAY_OUT * most
    if known_best:
        pilot = range(min(FEWEST_LAYOUTS, most // 2))  # This only measures a play-out's work.
        games.scores(cells, pilot)
        best, played = known_best, dict.fromkeys(cells, len(pilot))
    else:
        best, played = _choose(games, cells, most // 2, budget // 2)
    # Share the remaining budget in proportion to the layouts played so far, since a cell that was
    # dropped early needs less precision.
    growth = (budget - games.work) / max(games.work, 1)
    layouts = {
        cell: min(max(int(count * growth), FEWEST_LAYOUTS), most - played[best])
        for cell, count in played.items()
    }
    return _measure(games, best, layouts, first=played[best])


def _choose(
    games: PlayOuts, cells: list[Cell], most: int, budget: int
) -> tuple[Cell, dict[Cell, int]]:
    """Play the cells in rounds, dropping those that are clearly behind.

    Return the winner, and the number of layouts on which each cell was played.
    """
    played = dict.fromkeys(cells, 0)
    racing = [cell for cell in cells if games.safety(cell)] or cells
    scores = np.empty((len(racing), 0))
    leader, count = max(racing, key=games.safety), 0
    more = min(FEWEST_LAYOUTS, most)
    while more > 0:
        work_before = games.work
        scores = np.hstack([scores, games.scores(racing, range(count, count + more))])
        work_each = (games.work - work_before) / (more * len(racing))
        count += more
        played |= dict.fromkeys(racing, count)
        chances = list(map(chance_of_winning, scores, map(games.safety, racing)))
        ahead = int(np.argmax([chance.value for chance in chances]))
        leader = racing[ahead]
        if count >= ROUND:
            gaps = [chances[ahead].minus(chance) for chance in chances]
            kept = [place for place, gap in enumerate(gaps) if not _is_clear(gap)]
            racing, scores = [racing[place] for place in kept], scores[kept]
        affordable = int((budget - games.work) / (work_each * len(racing)))
        more = min(max(ROUND - count, count // 4), most - count, affordable) * (len(racing) > 1)
    return leader, played


def _is_clear(gap: Estimate) -> bool:
    return gap.value > CLEARLY_BEHIND * gap.error


def _measure(games: PlayOuts, best: Cell, layouts: dict[Cell, int], first: int) -> list[Worth]:
    """Estimate each cell on its count of `layouts`, starting from the layout numbered `first`.

    No cell may have more layouts than `best`.
    """

    def scores_of(cell: Cell) -> Floats:
        scores: Floats = games.scores([cell], range(first, first + layouts[cell]))[0]
        return scores

    best_scores, best_safety = scores_of(best), games.safety(best)
    leader = chance_of_winning(best_scores, best_safety)
    top = _within(leader.value, best_safety)
    worths = [Worth(best, top, _interval(top, leader, best_safety), 0.0, (0.0, 0.0))]
    for cell in (cell for cell in layouts if cell != best):
        safety = games.safety(cell)
        own = chance_of_winning(scores_of(cell), safety)
        if safety and best_safety:
            alongside = chance_of_winning(best_scores[: layouts[cell]], best_safety)
            own = with_control_variate(own, alongside, leader)
        win = _within(own.value, safety)
        # A cell that does better here than the chosen one costs nothing, and is a leader too.
        cost = max(top - win, 0.0)
        cost_interval = _interval(cost, leader.minus(own), 1.0)
        worths.append(Worth(cell, win, _interval(win, own, safety), cost, cost_interval))
    return worths


def _within(chance: float, most: float) -> float:
    return min(max(chance, 0.0), most)


def _interval(shown: float, estimate: Estimate, most: float) -> Interval:
    """Return the estimate's interval, widened if need be to have the same margin around `shown`."""
    low, high = sorted([shown, estimate.value])
    margin = Z_95 * estimate.error
    return _within(low - margin, most), _within(high + margin, most)
