"""What a plain HTTP request gets: health, metrics and the ladder."""

import re
import time
from collections.abc import Callable
from http import HTTPStatus
from math import inf

import trio
from msgspec import json

from arena.protocol import Ladders
from arena.referee import CONFIDENCE, GAME_SECONDS, LAPSE_DAYS, RANKED_FROM, WINDOW
from arena.server.hub import Hub
from arena.server.plain_http import Head, Response
from arena.server.turns import LIGHT_SECONDS, Asker, Usage
from arena.web import render

_ROWS_ON_THE_PAGE = 1000
_SECONDS_FOR_A_NAME = 20e-6
_REST = 20  # After a slow rendering, it is reused for this many times as long as it took.
_STALE_SECONDS = 60  # A rank can lapse with no game played.
_HOST = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)


class Pages:
    """Answers a plain HTTP request by its path."""

    def __init__(self, hub: Hub, *, tls: bool) -> None:
        self._hub = hub
        self._tls = tls
        self._json = _Rendering(hub, json.encode)
        self._html = _Rendering(hub, standings_html)

    async def get(self, head: Head) -> Response:
        match head.path.rstrip("/"):
            case "/metrics":
                return Response(HTTPStatus.OK, [self._hub.metrics.page()])
            case "/healthz" if self._hub.saving_works:
                return Response(HTTPStatus.OK, [b"ok\n"])
            case "/healthz":
                return Response(HTTPStatus.SERVICE_UNAVAILABLE, [b"cannot save\n"])
            case "/ladder.json":
                return Response(HTTPStatus.OK, [await self._json.get()], "application/json")
            case "/ladder":
                parts = [await self._html.get(), self._how_to_join(head)]
                return Response(HTTPStatus.OK, parts, "text/html; charset=utf-8")
        text = b"This is a Minesweeper Arena. Join with `arena play`, or see /ladder.\n"
        return Response(HTTPStatus.NOT_FOUND, [text])

    def _how_to_join(self, head: Head) -> bytes:
        """The end of the page. It names the server as this visitor reached it."""
        host = head.headers.get("host", "")
        secure = self._tls or head.headers.get("x-forwarded-proto") == "https"
        server = f"{'wss' if secure else 'ws'}://{host if _HOST.fullmatch(host) else 'HOST:PORT'}"
        levels = list(self._hub.lobby.ladder.levels.values())
        return render(
            "ladder/join.html",
            server=server,
            levels=levels,
            minutes=GAME_SECONDS // 60,
            lapse_days=LAPSE_DAYS,
            ranked_from=RANKED_FROM,
            window=WINDOW,
        ).encode()


class _Rendering:
    """One form of the standings, which all who ask for it share. It is made anew if it is cheap.

    A large one is allowed to lag a moment, so that it takes a twentieth of the time at most.
    """

    def __init__(self, hub: Hub, render: Callable[[Ladders], bytes]) -> None:
        self._hub = hub
        self._ladder = hub.lobby.ladder
        self._render = render
        self._body = b""
        self._changes = 0
        self._made_at = -inf
        self._rest = 0.0
        self._one_at_a_time = trio.Lock()

    async def get(self) -> bytes:
        if self._is_stale():
            async with self._one_at_a_time:
                if self._is_stale():
                    expected = len(self._ladder.claims) * _SECONDS_FOR_A_NAME
                    await self._hub.turns.run(self._make, expected, Asker(Usage()))
        return self._body

    def _is_stale(self) -> bool:
        age = trio.current_time() - self._made_at
        return age >= (self._rest if self._changes != self._ladder.changes else _STALE_SECONDS)

    def _make(self) -> None:
        self._render(Ladders([]))  # Compiling its template must not pass for a slow rendering.
        began = time.thread_time()
        self._body = self._render(self._ladder.standings(self._hub.now()))
        seconds = time.thread_time() - began
        self._changes, self._made_at = self._ladder.changes, trio.current_time()
        self._rest = seconds * _REST if seconds > LIGHT_SECONDS else 0


def standings_html(ladders: Ladders) -> bytes:
    """The page, up to where it says how to join."""
    return render(
        "ladder/standings.html",
        ladders=ladders.ladders,
        most=_ROWS_ON_THE_PAGE,
        confidence=CONFIDENCE,
    ).encode()
