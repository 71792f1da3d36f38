"""What a plain HTTP request gets: the player's page, a live page, the ladder, health or metrics."""

import gzip
import re
from functools import cached_property, partial
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import parse_qs

import trio
from msgspec import json
from msgspec.structs import replace

from arena.client import invitation
from arena.game import LEVELS
from arena.protocol import CODE_LENGTH, Code, PageInvitation, Refused, RoomPage, tidy_code
from arena.server.address_limits import LOOPBACK, AddressLimits
from arena.server.hub import Hub
from arena.server.ladder_pages import LadderPages
from arena.server.plain_http import Head, Response
from arena.server.turns import Asker, RecentWork
from arena.web import allowing, render

_HTML, _JSON = "text/html; charset=utf-8", "application/json"
_HOST = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)
_ROOM = re.compile(rf"/([0-9A-Za-z]{{{CODE_LENGTH}}})(\.json|/?)")
_SHARED_ASSETS = "page.css", "board.css", "rows.css"
_LIVE_ASSETS = *_SHARED_ASSETS, "room.css", "room.js"
_PLAYER_ASSETS = *_SHARED_ASSETS, "play/screens.css", "play/game.css", "play/main.js"

_MOST_CACHED = 128  # Each takes some tens of kilobytes in a room of a hundred.
_QR_SECONDS = 0.01

_ROOM_ADDRESS = re.compile(r"http(s?://[!-~]{1,200})/#(\w{1,20})", re.ASCII)
_QR_BORDER = 3


class Pages:
    """Answers a plain HTTP request by its path."""

    def __init__(self, hub: Hub, addresses: AddressLimits, *, tls: bool) -> None:
        self._hub = hub
        self._addresses = addresses
        self._tls = tls
        self._ladder = LadderPages(hub)
        self._rooms = _RoomPages(hub)

    async def get(self, head: Head, address: str) -> Response:
        match head.path:
            case "/":
                gzipped = "gzip" in head.headers.get("accept-encoding", "")
                # No other site may frame it, and so lead a host to click on Ban.
                allowed = f"{allowing(*_PLAYER_ASSETS)}; frame-ancestors 'none'"
                page = self._gzipped_player_page if gzipped else self._player_page
                return Response(HTTPStatus.OK, [page], _HTML, allowed, gzipped)
            case "/invitation.json":
                return await self._invitation(head, address)
            case "/metrics":  # Only this spelling, so that a proxy can reliably block it.
                return Response(HTTPStatus.OK, [self._hub.metrics.page()])
            case "/healthz" | "/healthz/":
                if self._hub.saving_works:
                    return Response.text(HTTPStatus.OK, "ok")
                return Response.text(HTTPStatus.SERVICE_UNAVAILABLE, "cannot save")
            case "/ladder.json":
                return Response(HTTPStatus.OK, await self._ladder.json(), _JSON)
            case "/ladder" | "/ladder/":
                home = "../" if head.path.endswith("/") else "./"  # A proxy may add a path.
                html = await self._ladder.html(self._server(head), home)
                return Response(HTTPStatus.OK, html, _HTML)
            case path if room := _ROOM.fullmatch(path):
                return await self._room(tidy_code(room[1]), head, address)
        advice = "This is a Minesweeper Arena. Play at /, or see /ladder."
        return Response.text(HTTPStatus.NOT_FOUND, advice)

    @cached_property
    def _player_page(self) -> bytes:
        ladders = self._hub.lobby.ladder.levels
        return render("play/page.html", levels=LEVELS, ladders=ladders).encode()

    @cached_property
    def _gzipped_player_page(self) -> bytes:
        return gzip.compress(self._player_page)

    async def _invitation(self, head: Head, address: str) -> Response:
        """Only a visitor on this machine is told the server's address on its network."""
        on_network = self._hub.on_network if address == LOOPBACK else None
        invite = partial(page_invitation, head.query, on_network)
        try:
            invited = await self._hub.turns.run(invite, _QR_SECONDS, Asker(RecentWork()))
        except Refused as refusal:
            return Response.text(HTTPStatus.TOO_MANY_REQUESTS, refusal.message)
        if invited is None:
            return Response.text(HTTPStatus.BAD_REQUEST, "give ?address=http://HOST/%23CODE")
        return Response(HTTPStatus.OK, [json.encode(invited)], _JSON)

    async def _room(self, code: str, head: Head, address: str) -> Response:
        """Answer for a room. One without a page looks like no room, and counts as a wrong code."""
        try:
            self._addresses.check_code(address, trio.current_time())
            page = await self._rooms.get(code)
        except Refused as refusal:
            too_many = refusal.code == Code.RATE_LIMITED
            status = HTTPStatus.TOO_MANY_REQUESTS if too_many else HTTPStatus.SERVICE_UNAVAILABLE
            return Response.text(status, refusal.message)
        if page is None:
            self._addresses.note_wrong_code(address, trio.current_time())
            advice = "No room has that code, or its host does not let everyone watch."
            return Response.text(HTTPStatus.NOT_FOUND, advice)
        if head.path.endswith(".json"):
            return Response(HTTPStatus.OK, [json.encode(page)], _JSON)
        html = render("room/live.html", code=code)
        return Response(HTTPStatus.OK, [html.encode()], _HTML, allowing(*_LIVE_ASSETS))

    def _server(self, head: Head) -> str:
        """Return the server's address as this visitor reached it."""
        host = head.headers.get("host", "")
        secure = self._tls or head.headers.get("x-forwarded-proto") == "https"
        return f"{'wss' if secure else 'ws'}://{host if _HOST.fullmatch(host) else 'HOST:PORT'}"


def page_invitation(query: str, on_network: str | None) -> PageInvitation | None:
    """Answer for the `address` in `query`, or return None if it is not a room's.

    The page gives its own address, since only the browser knows a path that a proxy has added.
    """
    import segno  # Most commands draw no QR code, and should not wait for this import.

    if not (asked := _ROOM_ADDRESS.fullmatch(parse_qs(query).get("address", [""])[0])):
        return None
    invited = invitation(f"ws{asked[1]}", on_network, asked[2])
    if invited.warning:
        return PageInvitation(None, [])
    rows = segno.make_qr(invited.page).matrix_iter(border=_QR_BORDER)
    return PageInvitation(invited.page, ["".join(map(str, row)) for row in rows])


class _CachedPage(NamedTuple):
    page: RoomPage | None
    made_at: float


class _RoomPages:
    """Keeps a room's page until the room next pushes something, even if the room is unloaded."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._cached: dict[str, _CachedPage] = {}
        hub.on_push = self._forget

    async def get(self, code: str) -> RoomPage | None:
        """Return the page, or None if there is no such room or it has none. Raises `Refused`."""
        hub, asker = self._hub, Asker(RecentWork())
        while code not in self._cached and hub.loaded.is_unloaded(code):
            expected = hub.loaded.seconds_to_restore(code)
            await hub.turns.run(partial(self._load, code), expected, asker)
        if code not in self._cached and code in hub.lobby.rooms:
            self._make(code)
        page, made_at = self._cached.get(code, (None, 0))
        if page is None or page.clock is None:
            return page
        return replace(page, clock=round(page.clock + hub.now() - made_at, 3))

    def _load(self, code: str) -> None:
        hub = self._hub
        if code not in self._cached and hub.loaded.is_unloaded(code) and hub.load(code):
            self._make(code)
            hub.loaded.recount(code)

    def _make(self, code: str) -> None:
        if len(self._cached) >= _MOST_CACHED:
            del self._cached[next(iter(self._cached))]
        now = self._hub.now()
        self._cached[code] = _CachedPage(self._hub.lobby.page(code, now), now)

    def _forget(self, code: str) -> None:
        self._cached.pop(code, None)
