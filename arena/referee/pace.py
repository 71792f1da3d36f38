"""The `pace` rule: how fast each racer may open cells."""

from collections import defaultdict, deque
from collections.abc import Iterator

from arena.game import Cell, Move, Rules
from arena.referee.board import Board
from arena.referee.bucket import Bucket

_ROUNDING = 1e-9


class Pace:
    """Limits each racer's opens. A racer may save up one second's worth.

    Times are on the race's clock, so the moves alone rebuild it, and reconnecting gains nothing.
    """

    def __init__(self, per_second: float) -> None:
        self._opens: dict[str, Bucket] = defaultdict(lambda: Bucket(per_second, per_second))

    @classmethod
    def of(cls, rules: Rules) -> "Pace | None":
        return cls(rules.pace) if rules.pace else None

    def next_open_at(self, name: str) -> float:
        return self._opens[name].has_at(1)

    def ration(self, name: str, board: Board, cells: deque[Cell], seconds: float) -> Iterator[Cell]:
        """Take from `cells` those that may open now. One that a flood has opened is free."""
        while cells:
            if not board.is_closed(cells[0]):
                cells.popleft()
            elif self._spend(name, seconds):
                yield cells.popleft()
            else:
                return

    def replay(self, move: Move) -> bool:
        """Charge a recorded move, and say whether the pace allowed all of it."""
        return all(self._spend(move.player, move.seconds) for _ in move.cells)

    def _spend(self, name: str, seconds: float) -> bool:
        allowed = self.next_open_at(name) <= seconds + _ROUNDING
        if allowed:
            self._opens[name].spend(1, seconds)
        return allowed
