"""Open a WebSocket, and name the cause when that fails."""

import os
import ssl

import trio
from trio_websocket import ConnectionRejected, WebSocketConnection, wrap_client_stream

from arena.client.address import split_url
from arena.game import Unavailable, harmless

Stream = trio.SocketStream | trio.SSLStream[trio.SocketStream]

_MESSAGE_BYTES = 64 * 2**20  # A server keeps no record that is larger.


class Disconnected(Unavailable):
    """The server cannot be reached, or has ended the connection for good.

    `reason` is `unreachable`, or the server's own: `replaced`, `kicked` or `expired`.
    """

    def __init__(self, message: str, reason: str = "unreachable") -> None:
        super().__init__(message)
        self.reason = reason


async def open_stream(url: str) -> Stream:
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


async def handshake(url: str, stream: Stream, nursery: trio.Nursery) -> WebSocketConnection:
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
