"""A connection's messages in order, except the few that may overtake a paced `open`."""

from collections import deque

import trio

from arena.protocol import Encoding, Leave, Limits, Ping, Resign, decode_request
from arena.server.costs import LONG_MESSAGE_BYTES
from arena.server.websocket import WebSocket

_OVERHEAD_BYTES = 64  # The cost of holding one message, however short.


class Inbox:
    """Reads a WebSocket, and holds the messages that had to wait."""

    def __init__(self, socket: WebSocket, encoding: Encoding, limits: Limits) -> None:
        self.encoding = encoding
        self._socket = socket
        self._limits = limits
        self._held: deque[bytes | str] = deque()
        self._held_bytes = 0

    async def next(self) -> bytes | str:
        if not self._held:
            return await self._socket.receive()
        await trio.lowlevel.checkpoint()
        self._held_bytes -= len(self._held[0]) + _OVERHEAD_BYTES
        return self._held.popleft()

    async def next_urgent(self) -> bytes | str:
        """Return the next `ping`, `resign` or `leave`, holding other messages for later.

        Once too many are held, it stops reading.
        """
        while True:
            if self._held_bytes > self._limits.message_bytes:
                await trio.sleep_forever()
            data = await self._socket.receive()
            if len(data) <= LONG_MESSAGE_BYTES:
                _, request = decode_request(data, self._limits, self.encoding)
                if isinstance(request, Ping | Resign | Leave):
                    return data
            self._held.append(data)
            self._held_bytes += len(data) + _OVERHEAD_BYTES
