"""Track which of one bot's boards are handed out and which are back, and when to stop it."""

import heapq
from math import ceil

from arena.players import FAULTS
from arena.runs.game import Batch, Game
from arena.runs.plan import Plan
from arena.runs.pools.pool import Delivery
from arena.runs.results import Results

STOP_AFTER = 20  # A bot is stopped if this many of its first games are all faults.
_REFEREE_SECONDS = 0.0005


class BotQueue:
    """One entrant's games, each saved, out in a pool, or still to be handed out.

    A *place* is a board's position in the plan's order, and a *board* is its number.
    """

    def __init__(self, plan: Plan, index: int, results: Results | None) -> None:
        self.index = index
        self.entrant = plan.entrants[index]
        self._plan = plan
        self._results = results
        self._fresh = 0  # The first place that has been neither looked up nor handed out.
        self._missing: list[int] = []  # A heap of earlier places that have yet to be handed out.
        self._out: dict[int, int] = {}  # The place of each board that is being played.
        self._ready: dict[int, Game] = {}  # The games that have come back, by their place.
        self._played = 0
        self._seconds = 0.0
        self._first_faults = 0  # How many of its first games are known to be faults.
        self.end = (
            self.entrant.stopped_after or plan.boards
        )  # The first place that it does not play.
        self._batches: list[set[int]] = []  # The boards of each batch that may still be out.
        self.seconds_used = 0.0

    @property
    def batches_out(self) -> int:
        return len(self._batches)

    @property
    def games_waiting(self) -> int:
        """How many of its games are ready to be taken."""
        return len(self._ready)

    def next_missing(self, horizon: int) -> int | None:
        """Return the first place before `horizon` that must be played.

        It loads saved games on the way.
        """
        horizon = min(horizon, self.end)
        while not self._missing and self._fresh < horizon:
            board = self._plan.numbers[self._fresh]
            if saved := self._saved(board):
                self._keep(self._fresh, saved)
            else:
                self._missing.append(self._fresh)
            self._fresh += 1
        is_wanted = self._missing and self._missing[0] < self.end
        return self._missing[0] if is_wanted else None

    @property
    def frontier(self) -> int:
        """The first place whose game has not come back."""
        places = self._fresh, *self._missing[:1], *self._out.values()
        return min(*places, self.end)

    def hand_out(self, horizon: int, seconds: float, most: int) -> Batch:
        """Return a batch that takes about `seconds`.

        Batches start small, and shrink after a fault.
        """
        each = self._seconds / self._played + _REFEREE_SECONDS if self._played else seconds
        return self._batch(horizon, max(1, min(int(seconds / each), 4 * self._played, most)))

    def hand_out_slice(self, horizon: int, seconds: float, most: int) -> Batch:
        """Return a batch that the worker ends after `seconds`, so it need not start small."""
        each = self._seconds / self._played + _REFEREE_SECONDS if self._played else _REFEREE_SECONDS
        batch = self._batch(horizon, min(ceil(seconds / each), most))
        batch.slice_seconds = seconds
        return batch

    def _batch(self, horizon: int, size: int) -> Batch:
        boards: list[int] = []
        while len(boards) < size and self.next_missing(horizon) is not None:
            place = heapq.heappop(self._missing)
            boards.append(self._plan.numbers[place])
            self._out[boards[-1]] = place
        self._batches.append(set(boards))
        return Batch(
            entrant_index=self.index,
            entrant=self.entrant,
            allowance=self._plan.allowance,
            fixtures=list(map(self._plan.fixture, boards)),
            keep_records=self._results is not None,
            score=self._plan.score,
        )

    def receive(self, delivery: Delivery) -> None:
        """Save the games that have come back, and queue again the boards that were not played."""
        for game in delivery.games:
            self._played, self._seconds = self._played + 1, self._seconds + game.seconds
            if game.outcome in FAULTS:
                self._played, self._seconds = 0, 0.0
            kept = self._save(game)
            kept.record = kept.course = kept.printed = None
            self.seconds_used += game.seconds
            self._keep(self._out.pop(game.board), kept)
        for board in delivery.unplayed:
            heapq.heappush(self._missing, self._out.pop(board))
        self._batches = [one for one in self._batches if not self._out.keys().isdisjoint(one)]

    def is_waiting_for(self, place: int) -> bool:
        """Return whether the game at `place` has yet to be played. It loads any saved one."""
        self.next_missing(place + 1)
        return place < self.end and place not in self._ready

    def take(self, place: int) -> Game:
        """Return the next game. Games are taken in the plan's order, whatever their timing."""
        game = self._ready.pop(place)
        game.is_last = place + 1 == self.end < self._plan.boards
        return game

    def _keep(self, place: int, game: Game) -> None:
        self._ready[place] = game
        self._first_faults += place < STOP_AFTER and game.outcome in FAULTS
        if self._first_faults == STOP_AFTER:
            self.end = min(self.end, STOP_AFTER)

    def _saved(self, board: int) -> Game | None:
        return self._results.reuse(self._plan, self.entrant, board) if self._results else None

    def _save(self, game: Game) -> Game:
        return self._results.save(self._plan, self.entrant, game) if self._results else game
