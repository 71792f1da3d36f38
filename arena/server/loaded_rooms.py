"""Which rooms are in memory: only those in use, and only as many as fit."""

import time

from arena.protocol import Code, Limits, Refused
from arena.referee import Lobby, Restoration, RoomSize
from arena.server import costs
from arena.server.store import RoomStore
from arena.server.turns import LIGHT_SECONDS

_SLICE_SECONDS = 0.01
_LARGE_BYTES = 100_000
_LARGE_SHARE = 0.75  # Large rooms stop here, so that they cannot keep ordinary ones out.


class LoadedRooms:
    """Counts the memory of the lobby's rooms, and rebuilds saved ones a slice at a time."""

    def __init__(self, lobby: Lobby, store: RoomStore, limits: Limits) -> None:
        self.bytes = 0
        self._lobby = lobby
        self._store = store
        self._limit = limits.memory_bytes
        self._sizes: dict[str, int] = {}
        # A room that is not in the lobby cannot change, so all who want it share one rebuilding.
        self._restoring: dict[str, Restoration] = {}

    def is_unloaded(self, code: str | None) -> bool:
        return code not in self._lobby.rooms and code in self._store.space.rooms

    def check(self, code: str | None, size: RoomSize) -> None:
        """Refuse to let a room grow to `size` if that does not fit. None means a new room."""
        needed, held = costs.memory_bytes(size), self._sizes.get(code or "", 0)
        limit = self._limit * _LARGE_SHARE if needed > _LARGE_BYTES else self._limit
        if needed > held and self.bytes - held + needed > limit:
            raise Refused(Code.SERVER_FULL, "the server has no memory to spare for that; try later")

    def seconds_to_restore(self, code: str) -> float:
        """Estimate how long the next call of `restore` will take."""
        if code in self._restoring:
            return _SLICE_SECONDS
        return costs.seconds_to_read(self._store.space.rooms[code].room)

    def restore(self, code: str, *, within_limit: bool) -> Restoration | None:
        """Rebuild some more of the room, and return it once it is whole. Raises `Refused`."""
        until = time.perf_counter() + _SLICE_SECONDS
        restoration = self._restoring.pop(code, None)
        try:
            if restoration is None:
                restoration = self._begin(code, within_limit)
                if costs.seconds(restoration.size) > LIGHT_SECONDS:
                    until = 0  # The board is large, so its moves must wait for a heavy turn.
            while time.perf_counter() < until:
                if not restoration.replay_one():
                    return restoration
        except BaseException:
            self._count(code, 0)
            raise
        self._restoring[code] = restoration
        return None

    def recount(self, code: str) -> None:
        """Take note of what an event did to the room, and unload it if nobody is connected."""
        room = self._lobby.rooms.get(code)
        if room and room.roster.present:
            self._count(code, costs.memory_bytes(room.size))
        elif code not in self._restoring:
            self._lobby.unload(code)
            self._count(code, 0)

    def _begin(self, code: str, within_limit: bool) -> Restoration:
        saved = self._store.saved_room(code)
        if saved is None:
            raise LookupError("the index names a room that is not there")
        restoration = Restoration(saved, self._store.play(code))
        if within_limit:
            self.check(code, restoration.size)
        self._count(code, costs.memory_bytes(restoration.size))
        return restoration

    def _count(self, code: str, size: int) -> None:
        self.bytes += size - self._sizes.pop(code, 0)
        if size:
            self._sizes[code] = size
