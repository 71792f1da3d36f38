"""Add up a bot's decisions by kind, board by board and in constant memory."""

import heapq
from collections import Counter, defaultdict
from dataclasses import dataclass

from arena.game import Cell
from arena.reviewing.summary import Interval, Kind
from arena.tournament import (
    ALPHA,
    MOST_SUSPECTS,
    Choice,
    Decision,
    Game,
    GamePhase,
    Score,
    difference_interval,
    holm,
    paired,
)


@dataclass
class _Sums:
    """The sum of some boards' costs, and of their squares."""

    total: float = 0.0
    squares: float = 0.0

    def add(self, cost: float) -> None:
        self.total += cost
        self.squares += cost**2


class Accounts:
    """What each kind of decision has cost so far, and the decisions that look the worst."""

    def __init__(self, score: Score) -> None:
        self.boards = 0
        self._score = score
        self._gap = _Sums()
        self._costs: dict[tuple[GamePhase, Choice], _Sums] = defaultdict(_Sums)
        self._counts: Counter[tuple[GamePhase, Choice]] = Counter()
        self._worst: list[tuple[float, int, Decision]] = []  # A heap, with one for each board.

    def add(self, own: Game, reference: Game) -> None:
        """Count one board: the bot's game, and the reference's, which holds the decisions."""
        decisions = reference.decisions or []
        self.boards += 1
        self._gap.add(sum(decision.cost for decision in decisions))
        costs: dict[tuple[GamePhase, Choice], float] = defaultdict(float)
        for decision in decisions:
            costs[decision.phase, decision.choice] += decision.cost
            self._counts[decision.phase, decision.choice] += 1
        for kind, cost in costs.items():
            self._costs[kind].add(cost)
        if suspects := [one for one in decisions if one.better and one.cost >= 0]:
            worst = max(suspects, key=lambda decision: decision.cost)
            add = heapq.heappushpop if len(self._worst) == MOST_SUSPECTS else heapq.heappush
            add(self._worst, (worst.cost, -own.board, worst))

    @property
    def gap(self) -> float:
        return self._gap.total / self.boards

    @property
    def interval(self) -> Interval:
        return difference_interval(self._gap.total, self._gap.squares, self.boards)

    def estimate(self) -> str:
        """Return the gap so far, in a few words."""
        if not self.boards:
            return ""
        low, high = self.interval
        return f"gap {100 * self.gap:+.1f} points, {100 * low:+.1f} to {100 * high:+.1f}"

    def kinds(self) -> list[Kind]:
        """Return every kind that has come up, the costliest first."""
        p_values = holm([paired(sums.total, sums.squares) for sums in self._costs.values()])
        kinds = [
            Kind(
                *kind,
                decisions=self._counts[kind],
                cost=sums.total / self.boards,
                interval=difference_interval(sums.total, sums.squares, self.boards),
                significant=p < ALPHA,
            )
            for (kind, sums), p in zip(self._costs.items(), p_values, strict=True)
        ]
        return sorted(kinds, key=lambda kind: -kind.cost)

    def suspects(self) -> dict[int, Decision]:
        """By board, the decisions that cost the most there. That may have been only luck."""
        distinct: dict[tuple[tuple[str, ...], Cell | None], tuple[int, Decision]] = {}
        for _, board, decision in sorted(self._worst, key=lambda item: item[:2], reverse=True):
            distinct.setdefault((decision.rows, decision.cell), (-board, decision))
        return dict(distinct.values())
