"""All that a connection sends goes through here: in order, bounded, and without ever waiting."""

import os
from collections import deque
from collections.abc import Callable

import trio
from wsproto.frame_protocol import FrameProtocol

from arena.protocol import Encoding, Limits, Message, encode, encode_json

_FRAMES = FrameProtocol(client=False, extensions=[])


def framed(message: Message, encoding: Encoding, number: int | None = None) -> bytearray:
    """Encode one WebSocket message, which all the outboxes with that encoding can share."""
    write = encode_json if encoding is Encoding.JSON else encode
    return _FRAMES.send_data(write(message, number))


class Outbox:
    """One connection's queue, so that a client that stops reading holds up nobody else.

    Calling `drop` ends the connection.
    """

    def __init__(
        self,
        stream: trio.abc.Stream,
        encoding: Encoding,
        unsent: "Unsent",
        drop: Callable[[str], None],
    ) -> None:
        self.conversation = trio.CancelScope()  # Once cancelled, no more messages are taken.
        self.encoding = encoding
        self.drop = drop
        self._stream = stream
        self._plain = stream.socket if isinstance(stream, trio.SocketStream) else None
        self._unsent = unsent
        self._queue: deque[memoryview] = deque()
        self._work = trio.lowlevel.ParkingLot()
        self._idle = trio.lowlevel.ParkingLot()
        unsent.track(self)

    def put(self, frame: bytearray) -> None:
        if not self.conversation.cancel_called:
            self.write(frame)

    def close(self) -> None:
        self.conversation.cancel()

    def write(self, data: bytes | bytearray) -> None:
        sent = 0
        if self._plain and not self._queue:
            # The socket nearly always has room, and waking the writer would add a third to the
            # cost of a move.
            try:  # noqa: SIM105, as `suppress` is slow enough to show.
                sent = os.write(self._plain.fileno(), data)
            except OSError:
                pass  # The writer finds out why.
        if sent < len(data) and self._unsent.add(self, len(data) - sent):
            self._queue.append(memoryview(data)[sent:])
            self._work.unpark()

    async def run_writer(self) -> None:
        """Send what is queued. Cancelling a send corrupts the stream, so cancel only to close."""
        try:
            while True:
                while self._queue:
                    await self._stream.send_all(self._queue[0])
                    self._unsent.remove(self, len(self._queue.popleft()))
                self._idle.unpark_all()
                await self._work.park()
        finally:
            self.close()
            self._queue.clear()
            self._unsent.forget(self)

    async def drain(self) -> None:
        while self._queue:
            await self._idle.park()


class Unsent:
    """Counts the bytes that clients have yet to read, and cuts off those who leave too many."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._bytes: dict[Outbox, int] = {}
        self._total = 0

    def track(self, outbox: Outbox) -> None:
        self._bytes[outbox] = 0

    def forget(self, outbox: Outbox) -> None:
        self._total -= self._bytes.pop(outbox, 0)

    def add(self, outbox: Outbox, size: int) -> bool:
        """Count `size` more bytes for `outbox`, or return False if it has been cut off.

        The limits apply to what is already queued, so a single message may be of any size.
        """
        if self._bytes.get(outbox, 0) > self._limits.outbox_bytes:
            self._cut_off(outbox)
        while self._total > self._limits.all_outboxes_bytes:
            self._cut_off(max(self._bytes, key=self._bytes.__getitem__))
        if outbox not in self._bytes:
            return False
        self._bytes[outbox] += size
        self._total += size
        return True

    def remove(self, outbox: Outbox, size: int) -> None:
        if outbox in self._bytes:
            self._bytes[outbox] -= size
            self._total -= size

    def _cut_off(self, outbox: Outbox) -> None:
        self.forget(outbox)
        outbox.close()
        outbox.drop("not_reading")
