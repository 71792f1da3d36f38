"""A connection's bounded queue of messages, and its one writer."""

from collections import deque
from collections.abc import Callable

import trio
from trio_websocket import WebSocketConnection

CLOSE_SECONDS = 2


class Outbox:
    """Putting never blocks, so a client that stops reading holds up nobody else."""

    def __init__(
        self, socket: WebSocketConnection, limit: int, drop: Callable[[str], None]
    ) -> None:
        self.closing = False
        self._socket = socket
        self._limit = limit
        self._drop = drop
        self._queue: deque[bytes] = deque()
        self._bytes = 0
        self._writer = trio.lowlevel.ParkingLot()
        self._scope = trio.CancelScope()

    def put(self, data: bytes) -> None:
        if self.closing:
            return
        if self._bytes > self._limit:
            self.closing = True
            self._drop("not_reading")
            return
        self._queue.append(data)
        self._bytes += len(data)
        self._writer.unpark()

    def close(self) -> None:
        """Take no more, and give what is queued a moment to leave."""
        self.closing = True
        self._scope.deadline = trio.current_time() + CLOSE_SECONDS
        self._writer.unpark()

    async def write(self) -> None:
        """Send until closed. A cancelled send corrupts the stream, so the socket must then go."""
        with self._scope:
            while self._queue or not self.closing:
                if self._queue:
                    data = self._queue.popleft()
                    self._bytes -= len(data)
                    await self._socket.send_message(data)
                else:
                    await self._writer.park()
            await self._socket.aclose()
