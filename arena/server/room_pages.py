"""What the rooms' live pages show, worked out once for each change however many ask."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from arena.protocol import RoomPage
from arena.server.hub import Hub
from arena.server.turns import Asker, RecentWork

_MOST_KEPT = 128  # Each takes some tens of kilobytes in a room of a hundred.


class _Kept(NamedTuple):
    page: RoomPage | None
    made_at: float


class RoomPages:
    """Keeps a room's page until the room next pushes something, even if the room is unloaded."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._kept: dict[str, _Kept] = {}
        hub.on_push = self._forget

    async def get(self, code: str) -> RoomPage | None:
        """Return the page, or None if there is no such room or it has none. Raises `Refused`."""
        hub, asker = self._hub, Asker(RecentWork())
        while code not in self._kept and hub.memory.is_unloaded(code):
            expected = hub.memory.seconds_to_restore(code)
            await hub.turns.run(partial(self._load, code), expected, asker)
        if code not in self._kept and code in hub.lobby.rooms:
            self._make(code)
        page, made_at = self._kept.get(code, (None, 0))
        if page is None or page.clock is None:
            return page
        return replace(page, clock=round(page.clock + hub.now() - made_at, 3))

    def _load(self, code: str) -> None:
        hub = self._hub
        if code not in self._kept and hub.memory.is_unloaded(code) and hub.load(code):
            self._make(code)
            hub.memory.recount(code)

    def _make(self, code: str) -> None:
        if len(self._kept) >= _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        now = self._hub.now()
        self._kept[code] = _Kept(self._hub.lobby.page(code, now), now)

    def _forget(self, code: str) -> None:
        self._kept.pop(code, None)
