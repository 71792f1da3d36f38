"""One bot's way through the boards: what is handed out, what is back, and when to retire it."""

import heapq

from arena.players import FAULTS
from arena.tournament.game import Game
from arena.tournament.plan import Plan
from arena.tournament.pools.pool import Delivery
from arena.tournament.results import Results

RETIRE_AFTER = 5  # Faults on this many boards in a row.
_REFEREE_SECONDS = 0.0005


class BotQueue:
    def __init__(self, plan: Plan, index: int, results: Results | None) -> None:
        self.index = index
        self.entrant = plan.entrants[index]
        self._plan = plan
        self._results = results
        self._fresh = 0  # The first board that has been neither looked up nor handed out.
        self._missing: list[int] = []  # A heap of earlier boards that have yet to be handed out.
        self._ready: dict[int, Game] = {}
        self._faults: list[Game] = []  # The current run of them, in board order.
        self._played = 0
        self._seconds = 0.0

    @property
    def retired(self) -> bool:
        return len(self._faults) >= RETIRE_AFTER

    def next_missing(self, horizon: int) -> int | None:
        """The first board before `horizon` that must still be handed out."""
        while not self._missing and self._fresh < horizon and not self.retired:
            if saved := self._saved(self._fresh):
                self._ready[self._fresh] = saved
            else:
                self._missing.append(self._fresh)
            self._fresh += 1
        return self._missing[0] if self._missing and not self.retired else None

    def hand_out(self, horizon: int, seconds: float, most: int) -> list[int]:
        """About `seconds` worth of boards. Batches start small, and shrink again on a fault."""
        each = self._seconds / self._played + _REFEREE_SECONDS if self._played else seconds
        size = max(1, min(int(seconds / each), 4 * self._played, most))
        boards: list[int] = []
        while len(boards) < size and self.next_missing(horizon) is not None:
            boards.append(heapq.heappop(self._missing))
        return boards

    def receive(self, delivery: Delivery) -> None:
        for game in delivery.games:
            if self._results:
                self._results.save(self.entrant.identity, self._plan.key(game.board), game)
            game.record = None
            self._ready[game.board] = game
            self._played, self._seconds = self._played + 1, self._seconds + game.seconds
            if game.outcome in FAULTS:
                self._played, self._seconds = 0, 0.0
        for board in delivery.unplayed:
            heapq.heappush(self._missing, board)

    def has(self, board: int) -> bool:
        self.next_missing(board + 1)
        return self.retired or board in self._ready

    def take(self, board: int) -> Game:
        """Called in board order, so retirement does not depend on which games ended first."""
        if self.retired:
            return Game(board, self._faults[-1].outcome, retired=True)
        game = self._ready.pop(board)
        self._faults = [*self._faults, game] if game.outcome in FAULTS else []
        return game

    def _saved(self, board: int) -> Game | None:
        if self._results is None:
            return None
        return self._results.game(self.entrant.identity, self._plan.key(board), board)
