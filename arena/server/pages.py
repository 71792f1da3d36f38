"""What a plain HTTP request gets: health, metrics, the ladder, or a room's live page."""

import re
from http import HTTPStatus

import trio
from msgspec import json

from arena.protocol import CODE_LENGTH, Code, Refused, tidy_code
from arena.server.address_limits import AddressLimits
from arena.server.hub import Hub
from arena.server.ladder_pages import LadderPages
from arena.server.plain_http import Head, Response
from arena.server.room_pages import RoomPages
from arena.web import asset, render

_HTML, _JSON = "text/html; charset=utf-8", "application/json"
_HOST = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)
_ROOM = re.compile(rf"/([0-9A-Za-z]{{{CODE_LENGTH}}})(\.json|/?)")


class Pages:
    """Answers a plain HTTP request by its path."""

    def __init__(self, hub: Hub, addresses: AddressLimits, *, tls: bool) -> None:
        self._hub = hub
        self._addresses = addresses
        self._tls = tls
        self._ladder = LadderPages(hub)
        self._rooms = RoomPages(hub)

    async def get(self, head: Head, address: str) -> Response:
        match head.path:
            case "/metrics":  # Only this spelling, so that a proxy can reliably block it.
                return Response(HTTPStatus.OK, [self._hub.metrics.page()])
            case "/healthz" | "/healthz/":
                if self._hub.saving_works:
                    return Response.text(HTTPStatus.OK, "ok")
                return Response.text(HTTPStatus.SERVICE_UNAVAILABLE, "cannot save")
            case "/ladder.json":
                return Response(HTTPStatus.OK, await self._ladder.json(), _JSON)
            case "/ladder" | "/ladder/":
                return Response(HTTPStatus.OK, await self._ladder.html(self._server(head)), _HTML)
            case path if room := _ROOM.fullmatch(path):
                return await self._room(tidy_code(room[1]), head, address)
        advice = "This is a Minesweeper Arena. Join with `arena play`, or see /ladder."
        return Response.text(HTTPStatus.NOT_FOUND, advice)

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
        html = render("room/live.html", code=code, address=f"{self._server(head)}/{code}")
        return Response(HTTPStatus.OK, [html.encode()], _HTML, script=asset("room.js"))

    def _server(self, head: Head) -> str:
        """Return the server's address as this visitor reached it."""
        host = head.headers.get("host", "")
        secure = self._tls or head.headers.get("x-forwarded-proto") == "https"
        return f"{'wss' if secure else 'ws'}://{host if _HOST.fullmatch(host) else 'HOST:PORT'}"
