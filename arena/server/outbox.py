"""All that a connection sends goes through here: in order, bounded, and without ever waiting."""

import os
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import trio
from wsproto.frame_protocol import FrameProtocol

_FRAMES = FrameProtocol(client=False, extensions=[])


class Outbox:
    """A client that stops reading holds up nobody else; at `limit` unread bytes it is dropped."""

    def __init__(self, stream: trio.abc.Stream, limit: int, drop: Callable[[str], None]) -> None:
        self.conversation = trio.CancelScope()  # Once cancelled, no more messages are taken.
        self._stream = stream
        self._plain = stream.socket if isinstance(stream, trio.SocketStream) else None
        self._limit = limit
        self._drop = drop
        self._queue: deque[bytes | bytearray] = deque()
        self._bytes = 0
        self._work = trio.lowlevel.ParkingLot()
        self._idle = trio.lowlevel.ParkingLot()

    def put(self, message: bytes) -> None:
        """Send one binary WebSocket message."""
        if not self.conversation.cancel_called:
            self.write(_FRAMES.send_data(message))

    def close(self) -> None:
        self.conversation.cancel()

    def write(self, data: bytes | bytearray) -> None:
        if self._plain and not self._queue:
            # The socket nearly always has room, and waking the writer would add a third to the
            # cost of a move. If this fails, the writer finds out why.
            with suppress(OSError):
                data = data[os.write(self._plain.fileno(), data) :]
        if self._bytes > self._limit:
            self._drop("not_reading")
        elif data:
            self._queue.append(data)
            self._bytes += len(data)
            self._work.unpark()

    async def run_writer(self) -> None:
        """A cancelled send corrupts the stream, so cancel this only to close the socket."""
        while True:
            while self._queue:
                await self._stream.send_all(self._queue[0])
                self._bytes -= len(self._queue.popleft())
            self._idle.unpark_all()
            await self._work.park()

    async def drain(self) -> None:
        while self._queue:
            await self._idle.park()
