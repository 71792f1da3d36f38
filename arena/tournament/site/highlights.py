"""Pick what is worth showing of a run: each bot's faults and losses, and a comparison's course."""

import heapq
from typing import NamedTuple

from arena.players import FAULTS, Outcome
from arena.tournament.game import Game, Round
from arena.tournament.plan import Plan
from arena.tournament.statistics.sequential import Difference

_LOSSES = 4
_FAULTS = 2
_POINTS = 60  # The points on the chart of a comparison.


class Loss(NamedTuple):
    """A lost game. They sort by what they teach: a blunder, and then a board that many cleared."""

    blunder: bool
    cleared_by: int  # How many rivals cleared the board.
    earliness: int
    game: Game


class Point(NamedTuple):
    """A comparison after some boards."""

    boards: int
    low: float
    mean: float
    high: float


class Highlights:
    """Picks from `boards` rounds as they are added. Bots are known by their index in the plan."""

    def __init__(self, plan: Plan, boards: int) -> None:
        self.faults: list[list[Game]] = [[] for _ in plan.entrants]
        self.course: list[Point] = []
        self._losses: list[list[Loss]] = [[] for _ in plan.entrants]
        self._score = plan.score
        self._difference = None if plan.margin is None else Difference(plan.margin)
        self._charted = {1 + (boards - 1) * step // _POINTS for step in range(_POINTS + 1)}
        self._seen = 0

    def add(self, games: Round) -> None:
        self._seen += 1
        winners = sum(game.outcome is Outcome.CLEARED for game in games.values())
        for bot, game in games.items():
            faults, losses = self.faults[bot], self._losses[bot]
            if game.outcome is Outcome.CLEARED:
                continue
            if (game.outcome in FAULTS or game.late_fault) and len(faults) < _FAULTS:
                faults.append(game)
            elif game.outcome not in FAULTS:
                loss = Loss(game.blunder, winners, -self._seen, game)
                (heapq.heappush if len(losses) < _LOSSES else heapq.heappushpop)(losses, loss)
        if difference := self._difference:
            difference.add(games[0].worth(self._score) - games[1].worth(self._score))
            if self._seen in self._charted:
                low, high = difference.interval(precision=1e-5)
                self.course.append(Point(self._seen, low, difference.mean, high))

    def losses(self, bot: int) -> list[Loss]:
        return sorted(self._losses[bot], reverse=True)
