"""Choose a guess by play-outs, starting from a bot's own hunches.

Each cell's true worth is taken to be its hunch, give or take `DOUBT`. The play-outs are noisy
measurements of those worths, and Bayes' rule weighs the two. So a few play-outs leave the hunches
as they are, and many overrule them.
"""

from collections.abc import Mapping
from itertools import compress

import numpy as np

from arena.evaluation.estimates import Floats, chance_of_winning
from arena.evaluation.play_outs import ROUND, PlayOuts
from arena.game import Cell

DOUBT = 0.02  # The standard deviation of a hunch's error, as a share of the cell's worth.
LOYALTY = 0.003  # The lead, as such a share, that a cell needs to overrule the highest hunch.
OUT_OF_REACH = 2.0  # A cell is dropped once it trails the leader by this many standard deviations.


def race(games: PlayOuts, hunches: Mapping[Cell, float], work: float) -> Cell:
    """Play the cells in rounds until one is left or the `work` is done, and return the leader."""
    cells = sorted(hunches, key=hunches.__getitem__, reverse=True)
    scores, best = np.empty((len(cells), 0)), cells[0]
    while len(cells) > 1 and games.work < work:
        played = scores.shape[1]
        layouts = range(played, played + max(ROUND, played // 4))
        scores = np.hstack([scores, games.scores(cells, layouts, until=work)])
        means, spread = _beliefs(np.array([hunches[cell] for cell in cells]), scores, games, cells)
        means[0] += LOYALTY
        best = cells[leader := int(means.round(9).argmax())]
        variances = spread[leader, leader] + spread.diagonal() - 2 * spread[leader]
        in_reach = (means[leader] - means) ** 2 <= OUT_OF_REACH**2 * variances.clip(min=0)
        cells, scores = list(compress(cells, in_reach)), scores[in_reach]
    return best


def _beliefs(
    hunches: Floats, scores: Floats, games: PlayOuts, cells: list[Cell]
) -> tuple[Floats, Floats]:
    """Return the cells' likely worths and their covariance, as shares of the average worth."""
    prior, doubt = hunches / hunches.mean(), DOUBT**2 * np.eye(len(cells))
    chances = list(map(chance_of_winning, scores, map(games.safety, cells)))
    values = np.array([chance.value for chance in chances])
    if (average := values.mean()) <= 0:
        return prior, doubt
    residuals = np.array([chance.residuals for chance in chances])
    noise = (residuals @ residuals.T + np.diag([chance.unseen for chance in chances])) / average**2
    # The engine is weaker than a bot, so only the differences between its figures count.
    gain = doubt @ np.linalg.inv(doubt + noise + 1)
    return prior + gain @ (values / average - prior), doubt - gain @ doubt
