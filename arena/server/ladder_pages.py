"""The ladder's standings, as a web page and as JSON."""

import secrets
import time
from collections.abc import Callable
from math import inf

import trio
from msgspec import json

from arena.protocol import Ladders
from arena.referee import CONFIDENCE, GAME_SECONDS, LAPSE_DAYS, RANKED_FROM, WINDOW
from arena.server.hub import Hub
from arena.server.turns import LIGHT_SECONDS
from arena.web import render

_ROWS_ON_THE_PAGE = 1000
_SECONDS_FOR_A_NAME = 20e-6
_REST = 20  # After a slow rendering, it is reused for this many times as long as it took.
_STALE_SECONDS = 60  # A rank can lapse with no game played.
_STANDINGS = "<!-- standings -->"  # Where the shared part goes in `ladder/page.html`.


class LadderPages:
    """Gives each visitor the shared standings, inside a page of their own."""

    def __init__(self, hub: Hub) -> None:
        self._ladder = hub.lobby.ladder
        self._json = _Rendering(hub, json.encode)
        self._html = _Rendering(hub, standings_html)

    async def json(self) -> list[bytes]:
        return [await self._json.get()]

    async def html(self, server: str, home: str) -> list[bytes]:
        """Return the page in parts. Each visitor gets a new name, so the commands work as is."""
        page = render(
            "ladder/page.html",
            server=server,
            home=home,
            name=f"bot-{secrets.token_hex(3)}",
            levels=list(self._ladder.levels.values()),
            confidence=CONFIDENCE,
            minutes=GAME_SECONDS // 60,
            lapse_days=LAPSE_DAYS,
            ranked_from=RANKED_FROM,
            window=WINDOW,
        )
        before, _, after = page.partition(_STANDINGS)
        return [before.encode(), await self._html.get(), after.encode()]


class _Rendering:
    """One form of the standings, which is shared by all visitors and redone when they change.

    A large one may lag for a moment, so that it takes at most a twentieth of the server's time.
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
                    await self._hub.turns.run(self._make, expected)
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
    return render(
        "ladder/standings.html",
        ladders=ladders.ladders,
        most=_ROWS_ON_THE_PAGE,
        lapse_days=LAPSE_DAYS,
        ranked_from=RANKED_FROM,
    ).encode()
