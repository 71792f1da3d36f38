"""The server's end of a WebSocket: the handshake, and frames into messages within the limits."""

import os
from contextlib import suppress
from http import HTTPStatus

import trio
from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection, Request
from wsproto.frame_protocol import CloseReason, Frame, FrameProtocol, Opcode, ParseFailed
from wsproto.utilities import ProtocolError

from arena.protocol import Encoding, Limits
from arena.referee import Bucket
from arena.server.outbox import Outbox
from arena.server.plain_http import Head, Rejected

_READ_BYTES = 16_384
_FRAMING_BYTES = 65_536  # Allowed on top of a message, for its frames and what is read ahead.
_BURST_SECONDS = 8


class Closed(Exception):
    """No more messages will come."""


def acceptance(head: Head) -> tuple[bytes, Encoding]:
    """Return the response that upgrades to a WebSocket, and its encoding. Raises `Rejected`."""
    handshake = WSConnection(ConnectionType.SERVER)
    try:
        handshake.receive_data(head.raw)
        request = next(handshake.events(), None)
        if isinstance(request, Request) and Encoding.JSON in request.subprotocols:
            return handshake.send(AcceptConnection(Encoding.JSON)), Encoding.JSON
        return handshake.send(AcceptConnection()), Encoding.MSGPACK
    except (ProtocolError, UnicodeError):
        raise Rejected(HTTPStatus.BAD_REQUEST, "that is no WebSocket of version 13") from None


class WebSocket:
    """Reads messages. It limits raw bytes too, since empty fragments evade a limit on size."""

    def __init__(self, stream: trio.abc.Stream, outbox: Outbox, limits: Limits) -> None:
        self._stream = stream
        self._plain = stream.socket if isinstance(stream, trio.SocketStream) else None
        self._outbox = outbox
        self._most = limits.message_bytes
        self._rate = Bucket(limits.bytes_per_second * _BURST_SECONDS, limits.bytes_per_second)
        self._pause = 0.0
        self._frames = FrameProtocol(client=False, extensions=[])
        self._message = bytearray()
        self._bytes_since_message = 0
        self._close_code: int = CloseReason.NORMAL_CLOSURE
        self._readable = True

    async def receive(self) -> bytes | str:
        """Return the next message, or raise `Closed`. If it is cancelled, nothing is lost."""
        while True:
            frame = await self._next_frame()
            payload = frame.payload
            if isinstance(payload, tuple):
                self._close_code, self._readable = payload[0], False
                raise Closed
            data = payload.encode() if isinstance(payload, str) else payload
            if frame.opcode is Opcode.PING:
                self._outbox.write(self._frames.pong(data))
            elif frame.opcode is not Opcode.PONG:
                self._message += data
                if len(self._message) > self._most:
                    self._close_code = CloseReason.MESSAGE_TOO_BIG
                    raise Closed
                if frame.message_finished:
                    message, self._message = bytes(self._message), bytearray()
                    self._bytes_since_message = 0
                    return message.decode() if frame.opcode is Opcode.TEXT else message

    async def close(self) -> None:
        """Say goodbye, and wait for the answer: closing a socket with unread data resets it."""
        self._outbox.write(self._frames.close(self._close_code))
        await self._outbox.drain()
        with suppress(Closed):
            while self._readable:
                self._readable = (await self._next_frame()).opcode is not Opcode.CLOSE

    async def _next_frame(self) -> Frame:
        """Return the next frame. Other tasks get to run once for each, even within one read."""
        await trio.lowlevel.checkpoint_if_cancelled()
        if frame := self._parse():
            await trio.lowlevel.cancel_shielded_checkpoint()
        while frame is None:
            await self._read()
            frame = self._parse()
        return frame

    async def _read(self) -> None:
        if self._pause > 0:
            await trio.sleep(self._pause)
        data = await self._receive_some()
        self._bytes_since_message += len(data)
        if self._bytes_since_message > self._most + _FRAMING_BYTES:
            self._outbox.drop("endless_message")
        if not data:
            self._readable = False
            raise Closed
        self._pause = self._rate.spend(len(data), trio.current_time())
        self._frames.receive_bytes(bytes(data))

    async def _receive_some(self) -> bytes | bytearray:
        if self._plain:
            # trio would try to read first, which nearly always fails: a client waits for its reply.
            await trio.lowlevel.wait_readable(self._plain)
            with suppress(BlockingIOError):
                return os.read(self._plain.fileno(), _READ_BYTES)
        return await self._stream.receive_some(_READ_BYTES)

    def _parse(self) -> Frame | None:
        try:
            return next(self._frames.received_frames(), None)
        except ParseFailed as failure:
            self._close_code, self._readable = failure.code, False
            raise Closed from None
