"""An alarm for each room, all kept by one task, so that a saved room costs next to nothing."""

import heapq
from collections.abc import Callable
from math import inf

import trio

_RINGS_IN_A_ROW = 8  # Then the sockets get a turn.


class Alarms:
    """When each room is next to be woken, in trio's time."""

    def __init__(self) -> None:
        self._due: dict[str, float] = {}
        self._heap: list[tuple[float, str]] = []  # It also holds times that were since changed.
        self._sleep = trio.CancelScope()

    def set(self, code: str, when: float) -> None:
        """Replace the room's alarm. At infinity, it has none."""
        if when == self._due.get(code, inf):
            return
        if when == inf:
            del self._due[code]
            return
        self._due[code] = when
        heapq.heappush(self._heap, (when, code))
        if len(self._heap) > 2 * len(self._due) + 100:
            self._heap = sorted((due, room) for room, due in self._due.items())
        if when < self._sleep.deadline:
            self._sleep.deadline = when

    async def run(self, ring: Callable[[str], None]) -> None:
        while True:
            with trio.CancelScope(deadline=self._heap[0][0] if self._heap else inf) as self._sleep:
                await trio.sleep_forever()
            for _ in range(_RINGS_IN_A_ROW):
                if not self._heap or self._heap[0][0] > trio.current_time():
                    break
                when, code = heapq.heappop(self._heap)
                if self._due.get(code) == when:
                    del self._due[code]
                    ring(code)
