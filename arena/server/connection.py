"""One accepted socket from start to end. Whatever goes wrong in here ends only this socket."""

import logging
import socket
from contextlib import ExitStack, suppress
from functools import partial
from http import HTTPStatus

import trio

from arena.client import is_loopback
from arena.game import harmless
from arena.protocol import Closing
from arena.referee import Peer
from arena.server import costs
from arena.server.address_limits import source
from arena.server.inbox import Inbox
from arena.server.options import Options
from arena.server.outbox import Outbox
from arena.server.plain_http import Head, Rejected, Response, read_head, respond
from arena.server.session import ServerState, Session
from arena.server.websocket import Closed, WebSocket, acceptance

log = logging.getLogger(__name__)

CLOSE_SECONDS = 2  # For the last messages to leave.
_HUNG_UP = (trio.BrokenResourceError, trio.ClosedResourceError, OSError)


class Connection:
    """A socket that is answered as plain HTTP, or becomes a WebSocket with a `Session`."""

    def __init__(self, state: ServerState, options: Options, peer: Peer) -> None:
        self._state = state
        self._hub = state.hub
        self._options = options
        self._limits = options.limits
        self._peer = peer
        self._address = "unknown"
        self._scope = trio.CancelScope()
        self._heard_at = trio.current_time()
        self._timeout = self._limits.handshake_seconds

    async def run(self, tcp: trio.SocketStream) -> None:
        try:
            await self._run(tcp)
        finally:
            tcp.socket.close()
        if self._peer in self._hub.outboxes:
            room = self._hub.lobby.room_of(self._peer)
            # This frees memory, so it goes ahead of the requests that would take more.
            expected = min(costs.seconds(room.size), costs.HEAVY_SECONDS) if room else 0
            disconnect = partial(self._hub.disconnect, self._peer)
            await self._hub.turns.run(disconnect, expected)

    async def _run(self, tcp: trio.SocketStream) -> None:
        tls = self._options.tls
        stream: trio.abc.Stream = (
            trio.SSLStream(tcp, tls, server_side=True, https_compatible=True) if tls else tcp
        )
        try:
            self._address = source(tcp.socket.getpeername()[0])
            # Left alone, the kernel buffers megabytes for a client that has stopped reading.
            tcp.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 131_072)
            with self._scope:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._watch_for_silence)
                    await self._serve(stream, nursery)
                    nursery.cancel_scope.cancel()
        except* _HUNG_UP:
            pass
        except* Exception as errors:
            # Only the type is logged, since the text may quote what the client sent.
            self._drop("error", type(errors.exceptions[0]).__name__)

    async def _serve(self, stream: trio.abc.Stream, nursery: trio.Nursery) -> None:
        try:
            with ExitStack() as counted:
                count, proxied = self._state.addresses.connection, self._options.behind_proxy
                load = 0 if proxied else counted.enter_context(count(self._address))
                if load > 2:  # Reading their requests just to refuse them could fill the server.
                    self._drop("too_many_sockets")
                head = await read_head(stream)
                if self._options.private and not is_loopback(f"//{head.headers.get('host')}"):
                    raise Rejected(HTTPStatus.FORBIDDEN, "this server answers only as localhost")
                if proxied and (forwarded := head.headers.get("x-forwarded-for")):
                    self._address = source(forwarded.rpartition(",")[2].strip())
                if head.headers.get("upgrade", "").lower() != "websocket":
                    page = await self._state.pages.get(head, self._address)
                    await respond(stream, page, head_only=head.method == b"HEAD")
                    return
                if proxied:
                    load = counted.enter_context(count(self._address))
                self._check(head, within_limit=load <= 1)
                await self._converse(stream, head, nursery)
        except Rejected as rejection:
            self._hub.metrics.drops[rejection.status.name.lower()] += 1
            log.info("refused %s: %s", self._address, rejection.text)
            await respond(stream, Response.text(rejection.status, rejection.text))

    def _check(self, head: Head, *, within_limit: bool) -> None:
        origin = head.headers.get("origin")
        allowed = {allowed.lower().rstrip("/") for allowed in self._options.origins}
        # The server's own pages send its address as their origin, and so do some libraries.
        host = head.headers.get("host", "").lower()
        allowed |= {f"{scheme}://{host}" for scheme in ("http", "https", "ws", "wss")}
        if origin is not None and not allowed & {"*", origin.lower()}:
            shown = harmless(origin, 80)
            raise Rejected(HTTPStatus.FORBIDDEN, f"origin {shown} is not allowed; see --origin")
        if not within_limit:
            raise Rejected(HTTPStatus.TOO_MANY_REQUESTS, "too many connections from this address")
        if len(self._hub.outboxes) >= self._limits.connections:
            raise Rejected(HTTPStatus.SERVICE_UNAVAILABLE, "the server is full; try later")

    async def _converse(self, stream: trio.abc.Stream, head: Head, nursery: trio.Nursery) -> None:
        accepted, encoding = acceptance(head)
        outbox = Outbox(stream, encoding, self._state.unsent, self._drop)
        nursery.start_soon(outbox.run_writer)
        outbox.write(accepted)
        websocket = WebSocket(stream, outbox, self._limits)
        self._hub.outboxes[self._peer] = outbox
        inbox = Inbox(websocket, encoding, self._limits)
        session = Session(self._state, self._peer, self._address, inbox, nursery)
        with outbox.conversation, suppress(Closed):
            await session.run(self._note_heard)
        outbox.close()
        with trio.move_on_after(CLOSE_SECONDS):
            await websocket.close()
            await stream.aclose()

    def _note_heard(self) -> None:
        self._heard_at, self._timeout = trio.current_time(), self._limits.idle_seconds

    async def _watch_for_silence(self) -> None:
        shortest = min(self._limits.handshake_seconds, self._limits.idle_seconds)
        while (left := self._heard_at + self._timeout - trio.current_time()) > 0:
            await trio.sleep(min(left, shortest))
        if self._peer in self._hub.outboxes:
            notice = f"nothing was heard for {self._timeout:g} seconds"
            self._hub.metrics.drops["idle"] += 1
            self._hub.send([self._peer], Closing("idle", notice))
        else:
            self._drop("slow_handshake")

    def _drop(self, reason: str, detail: str = "") -> None:
        if not self._scope.cancel_called:
            self._hub.metrics.drops[reason] += 1
            log.info("dropped %s: %s", self._address, f"{reason} {detail}".strip())
            self._scope.cancel()
