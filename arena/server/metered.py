"""The stream that trio-websocket is given: its input is metered, and its output never waits."""

from collections.abc import Callable

import trio

from arena.protocol import Limits
from arena.server.outbox import Outbox
from arena.server.quota import Bucket

_FRAMING_BYTES = 65_536  # Allowed on top of a message, for its frames and what is read ahead.
_BURST_SECONDS = 8


class MeteredStream(trio.abc.Stream):
    """Bytes are limited as well as messages, since empty fragments get past a limit on size.

    It first hands back `head`, the request that was read before the WebSocket took over.
    """

    def __init__(
        self,
        stream: trio.abc.Stream,
        head: bytes,
        outbox: Outbox,
        limits: Limits,
        drop: Callable[[str], None],
    ) -> None:
        self.bytes_since_message = 0
        self._stream = stream
        self._head = head
        self._outbox = outbox
        self._drop = drop
        self._most = limits.message_bytes + _FRAMING_BYTES
        self._rate = Bucket(limits.bytes_per_second * _BURST_SECONDS, limits.bytes_per_second)

    async def receive_some(self, max_bytes: int | None = None) -> bytes | bytearray:
        if self._head:
            head, self._head = self._head, b""
            return head
        data = await self._stream.receive_some(max_bytes)
        self.bytes_since_message += len(data)
        if self.bytes_since_message > self._most:
            self._drop("endless_message")
        if (pause := self._rate.spend(len(data), trio.current_time())) > 0:
            await trio.sleep(pause)
        return data

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        self._outbox.write(bytes(data))
        await trio.lowlevel.checkpoint()

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def aclose(self) -> None:
        await self._outbox.drain()
        await self._stream.aclose()
