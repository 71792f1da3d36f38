"""One bot's way through the boards: what is handed out, what is back, and when to retire it."""

import heapq
from collections.abc import Callable

from arena.players import FAULTS, Inputs
from arena.tournament.game import Game
from arena.tournament.plan import Entrant, Plan
from arena.tournament.pools.pool import Delivery
from arena.tournament.results import Results

RETIRE_AFTER = 5  # Faults on this many boards in a row.
_REFEREE_SECONDS = 0.0005

Watch = Callable[[Entrant, Inputs], None]
"""Is told what a bot was seen to read, before the game in which it did so is saved or counted."""


class BotQueue:
    """One entrant's games, each saved, out in a pool, or still to be handed out.

    A *place* is a board's position in the plan's order, and a *board* is its number.
    """

    def __init__(
        self, plan: Plan, index: int, results: Results | None, watch: Watch | None
    ) -> None:
        self.index = index
        self.entrant = plan.entrants[index]
        self._plan = plan
        self._results = results
        self._watch = watch
        self._fresh = 0  # The first place that has been neither looked up nor handed out.
        self._missing: list[int] = []  # A heap of earlier places that have yet to be handed out.
        self._out: dict[int, int] = {}  # The place of each board that is being played.
        self._ready: dict[int, Game] = {}  # By place.
        self._faults: list[Game] = []  # The current run of them, in the plan's order.
        self._played = 0
        self._seconds = 0.0

    @property
    def retired(self) -> bool:
        return len(self._faults) >= RETIRE_AFTER

    def next_missing(self, horizon: int) -> int | None:
        """The first place before `horizon` that must be played. It loads saved games on the way."""
        while not self._missing and self._fresh < horizon and not self.retired:
            board = self._plan.numbers[self._fresh]
            if self._results and (saved := self._results.reuse(self._plan, self.entrant, board)):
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
            place = heapq.heappop(self._missing)
            boards.append(self._plan.numbers[place])
            self._out[boards[-1]] = place
        return boards

    def receive(self, delivery: Delivery) -> None:
        """Save the games that have come back, and queue again the boards that were not played."""
        for game in delivery.games:
            if game.seen and self._watch:
                self._watch(self.entrant, game.seen)
            self._played, self._seconds = self._played + 1, self._seconds + game.seconds
            if game.outcome in FAULTS:
                self._played, self._seconds = 0, 0.0
            kept = self._results.save(self._plan, self.entrant, game) if self._results else game
            kept.record = kept.seen = None
            self._ready[self._out.pop(game.board)] = kept
        for board in delivery.unplayed:
            heapq.heappush(self._missing, self._out.pop(board))

    def look_for(self, place: int) -> bool:
        """Whether the game at `place` can be taken, once any saved one has been loaded."""
        self.next_missing(place + 1)
        return self.retired or place in self._ready

    def take(self, place: int) -> Game:
        """Called in the plan's order, so retirement does not depend on which games ended first."""
        if self.retired:
            return Game(self._plan.numbers[place], self._faults[-1].outcome, retired=True)
        game = self._ready.pop(place)
        self._faults = [*self._faults, game] if game.outcome in FAULTS else []
        return game
