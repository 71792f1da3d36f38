"""Share the server's time: whoever has used the least goes first, and moves come before all."""

import heapq
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from math import exp
from typing import NamedTuple, TypeVar

import trio

from arena.protocol import Code, Refused

_Answer = TypeVar("_Answer")

LIGHT_SECONDS = 0.002  # Work on the event loop that is this short counts against nobody.
_FADING_SECONDS = 20
_SETBACK = 100  # A second of work puts a request this many seconds back in the queue.
# A queue is overloaded if three requests wait, and it has not been empty for two seconds.
_CROWD = 3
_CROWDED_SECONDS = 2
_LOOP_GRACE_SECONDS = 0.1


class RecentWork:
    """The seconds of work that one connection has had done lately. They fade with time."""

    __slots__ = ("_at", "_seconds")

    def __init__(self) -> None:
        self._seconds = 0.0
        self._at = trio.current_time()

    @property
    def seconds(self) -> float:
        return self._seconds * exp((self._at - trio.current_time()) / _FADING_SECONDS)

    def add(self, seconds: float) -> None:
        self._seconds, self._at = self.seconds + max(seconds, 0), trio.current_time()


class Asker(NamedTuple):
    """Who asks for a piece of work, and whether it may be refused."""

    usage: RecentWork
    refusable: bool = False  # A move, or a request that has been begun, waits instead.


@dataclass(order=True)
class _Ticket:
    place: float
    called: trio.Event = field(default_factory=trio.Event, compare=False)
    withdrawn: bool = field(default=False, compare=False)


class FairQueue:
    """A few slots for work. When overloaded, it refuses those who have used more than the rest.

    Nobody is refused who has used less than `grace` seconds, and nobody waits for ever.
    """

    def __init__(self, slots: int, grace: float) -> None:
        self._free = slots
        self._grace = grace
        self._tickets: list[_Ticket] = []
        self._waiting = 0
        self._waiters_usage = 0.0
        self._busy_since = 0.0

    @asynccontextmanager
    async def slot(self, asker: Asker, expected: float = 0) -> AsyncIterator[None]:
        """Wait for a slot, for work of about `expected` seconds. Raises `Refused`."""
        if self._free:
            self._free -= 1
        else:
            await self._wait(asker, expected)
        try:
            yield
        finally:
            self._pass_on()

    async def _wait(self, asker: Asker, expected: float) -> None:
        used, now = asker.usage.seconds, trio.current_time()
        if not self._waiting:
            self._busy_since, self._waiters_usage = now, 0
        crowded = self._waiting >= _CROWD and now >= self._busy_since + _CROWDED_SECONDS
        if asker.refusable and crowded and used > self._grace + self._mean_usage / 2:
            raise Refused(Code.RATE_LIMITED, "the server is busy, and you have asked much of it")
        ticket = _Ticket(now + _SETBACK * (used + expected))
        heapq.heappush(self._tickets, ticket)
        self._waiting += 1
        self._waiters_usage += used
        try:
            await ticket.called.wait()
        except BaseException:
            ticket.withdrawn = True
            if ticket.called.is_set():
                self._pass_on()
            raise
        finally:
            self._waiting -= 1
            self._waiters_usage -= used

    @property
    def _mean_usage(self) -> float:
        return self._waiters_usage / self._waiting

    def _pass_on(self) -> None:
        while self._tickets:
            ticket = heapq.heappop(self._tickets)
            if not ticket.withdrawn:
                ticket.called.set()
                return
        self._free += 1


class LoopTurns:
    """Work on the event loop that may be slow, done a piece at a time with moves in between.

    Light work is done in order of arrival. Heavy work waits in a fair queue, and rests after each
    piece so that it takes at most `share` of the loop's time. Light work that turns out to be
    heavy, such as a click that floods a huge board, comes out of the same share.
    """

    def __init__(self, share: float) -> None:
        self._rest = max(1 / share - 1, 0)
        self._rested_at = float("-inf")
        self._light = trio.StrictFIFOLock()
        self._heavy = FairQueue(1, _LOOP_GRACE_SECONDS)

    async def run(
        self, work: Callable[[], _Answer], expected: float, asker: Asker | None = None
    ) -> _Answer:
        """Call `work` in its turn, which depends on its `expected` seconds. Raises `Refused`.

        Work with no `asker` is the server's own, which is never refused.
        """
        asker = asker or Asker(RecentWork())
        if expected <= LIGHT_SECONDS:
            async with self._light:
                return self._timed(work, asker.usage)
        async with self._heavy.slot(asker, expected):
            await trio.sleep_until(self._rested_at)
            return self._timed(work, asker.usage)

    def _timed(self, work: Callable[[], _Answer], usage: RecentWork) -> _Answer:
        began, cpu = time.perf_counter(), time.thread_time()
        try:
            return work()
        finally:
            # A slow disk or a busy machine holds up the loop, but is not the asker's doing.
            usage.add(time.thread_time() - cpu - LIGHT_SECONDS)
            if (seconds := time.perf_counter() - began) > LIGHT_SECONDS:
                now = trio.current_time()
                owed = max(self._rested_at - (now - seconds), 0)
                self._rested_at = now + min(owed, 1) + seconds * self._rest
