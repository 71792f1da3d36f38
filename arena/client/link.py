"""One connection to a server: requests matched to replies, pushes, and a heartbeat."""

import os
import ssl
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

import trio
from trio_websocket import ConnectionRejected, WebSocketConnection, wrap_client_stream

from arena.client.address import split_url
from arena.game import Unavailable, harmless
from arena.protocol import (
    Code,
    Error,
    Limits,
    Message,
    Ping,
    Refused,
    Request,
    Welcome,
    decode_message,
    encode,
)

CONNECT_SECONDS = 10
HEARTBEAT_SECONDS = 10  # A ping this often, and a connection this slow to answer is dead.
Stream = trio.SocketStream | trio.SSLStream[trio.SocketStream]

_MESSAGE_BYTES = 64 * 2**20  # A server keeps no record that is larger.


class Disconnected(Unavailable):
    """The server cannot be reached, or has ended the connection for good.

    `reason` is `unreachable`, or the server's own: `replaced`, `kicked` or `expired`.
    """

    def __init__(self, message: str, reason: str = "unreachable") -> None:
        super().__init__(message)
        self.reason = reason


class LinkDown(Exception):
    """The connection ended before the reply came. The text is the cause."""


@dataclass
class _Waiter:
    request: Request
    reply: Message | None = None
    done: trio.Event = field(default_factory=trio.Event)


class Link:
    """One connection. `listener` gets every message in order, and with a reply also its request."""

    def __init__(self, url: str, listener: Callable[[Message, Request | None], None]) -> None:
        self.limits = Limits()
        self.cause = f"no answer in {CONNECT_SECONDS} seconds"
        self.down = trio.Event()
        self._url = url
        self._listener = listener
        self._numbers = count(1)
        self._waiters: dict[int, _Waiter] = {}
        self._send, self._outgoing = trio.open_memory_channel[bytes](float("inf"))
        self._scope = trio.CancelScope(relative_deadline=CONNECT_SECONDS)
        self._allowed_at = float("-inf")

    async def run(self) -> None:
        """Connect, and carry messages until the connection ends. It never raises."""
        stream = None
        try:
            with self._scope:
                stream = await _open_stream(self._url)
                async with trio.open_nursery() as nursery:
                    socket = await _handshake(self._url, stream, nursery)
                    nursery.start_soon(self._write, socket)
                    while True:
                        self._receive(await socket.get_message(), nursery)
        except Exception as error:  # trio-websocket raises all kinds when a peer misbehaves.
            self.cause = cause_of(error)
        finally:
            self.down.set()
            for waiter in self._waiters.values():
                waiter.done.set()
            if stream:
                await trio.aclose_forcefully(stream)

    def close(self) -> None:
        self._scope.cancel()

    async def ask(self, request: Request) -> Message:
        """Send `request` and return its reply. Raises `Refused` or `LinkDown`."""
        waiter = _Waiter(request)
        number = next(self._numbers)
        data = encode(request, number)
        if len(data) > self.limits.message_bytes:  # The server would hang up, again and again.
            raise Refused(
                Code.BAD_MESSAGE, f"the request is over {self.limits.message_bytes} bytes"
            )
        if not self.down.is_set():
            self._waiters[number] = waiter
            self._send.send_nowait(data)
            await waiter.done.wait()
        if waiter.reply is None:
            raise LinkDown(self.cause)
        if isinstance(waiter.reply, Error):
            raise Refused(harmless(waiter.reply.code), harmless(waiter.reply.message))
        return waiter.reply

    def _receive(self, data: bytes | str, nursery: trio.Nursery) -> None:
        number, message = decode_message(data)
        waiter = self._waiters.pop(number, None) if number is not None else None
        if isinstance(message, Welcome):
            self.limits = message.limits
            nursery.start_soon(self._beat)
        self._scope.relative_deadline = 2 * HEARTBEAT_SECONDS
        if message:
            self._listener(message, waiter.request if waiter else None)
        if waiter:
            waiter.reply = message
            waiter.done.set()

    async def _write(self, socket: WebSocketConnection) -> None:
        """Send all messages from this one task, since a cancelled send would corrupt the stream.

        It keeps a little under the server's rate, so that a fast bot is never refused.
        """
        async for data in self._outgoing:
            now, gap = trio.current_time(), 1.1 / self.limits.requests_per_second
            credit = gap * self.limits.request_burst / 2
            self._allowed_at = max(self._allowed_at, now - credit) + gap
            if self._allowed_at > now:
                await trio.sleep_until(self._allowed_at)
            await socket.send_message(data)

    async def _beat(self) -> None:
        self.cause = "the server stopped answering"
        while True:
            await trio.sleep(min(HEARTBEAT_SECONDS, self.limits.idle_seconds / 3))
            self._send.send_nowait(encode(Ping()))


async def _open_stream(url: str) -> Stream:
    """Connect, with TLS if need be. trio-websocket could do this, but its errors have no text."""
    parts = split_url(url)
    host, secure = parts.hostname or "", parts.scheme == "wss"
    stream = await trio.open_tcp_stream(host, parts.port or (443 if secure else 80))
    if not secure:
        return stream
    context = ssl.create_default_context()
    tls = trio.SSLStream(stream, context, server_hostname=host, https_compatible=True)
    try:
        await tls.do_handshake()
    except BaseException:
        stream.socket.close()
        raise
    return tls


async def _handshake(url: str, stream: Stream, nursery: trio.Nursery) -> WebSocketConnection:
    """Upgrade `stream` to a WebSocket. Its reader runs in `nursery`, which must be empty."""

    async def notice_a_hang_up() -> None:
        # trio-websocket's reader then just ends, and leaves the handshake waiting for ever.
        await trio.sleep(0.05)
        while nursery.child_tasks:
            await trio.sleep(0.05)
        raise trio.BrokenResourceError

    parts = split_url(url)
    async with trio.open_nursery() as watch:
        watch.start_soon(notice_a_hang_up)
        socket = await wrap_client_stream(
            nursery,
            stream,
            parts.netloc,
            parts.path or "/",
            max_message_size=_MESSAGE_BYTES,
            receive_buffer_size=65_536,
        )
        watch.cancel_scope.cancel()
    return socket


def cause_of(error: BaseException) -> str:
    while inner := error.exceptions[0] if isinstance(error, ExceptionGroup) else error.__cause__:
        error = inner
    if isinstance(error, ConnectionRejected):
        said = harmless((error.body or b"").decode(errors="replace").strip(), 120)
        return f"it answered HTTP {error.status_code} {said}".strip()
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({error.verify_message}); see SSL_CERT_FILE"
    if isinstance(error, ssl.SSLError):
        return f"TLS failed ({error.reason}); should the address start with ws://?"
    if isinstance(error, ConnectionRefusedError):
        return "connection refused; is `arena serve` running there?"
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno) if error.errno > 0 else str(error.strerror)
    return "it hung up, or does not speak the arena's protocol (is it ws:// or wss://?)"
