"""Keep a server's files under their limit, and each address's games under its share."""

import logging
import sqlite3
from collections import Counter
from typing import NamedTuple

from arena.protocol import Code, Limits, Refused
from arena.server.address_limits import LOOPBACK

log = logging.getLogger(__name__)

_GAMES_SHARE = 0.6  # New games stop here, which leaves space for the moves of those in play.
_MOST_FOR_THE_LOG = 64 * 2**20
_LEAST_FOR_A_ROOM = 32_768  # Each room counts as this much, so no address takes every room.


class SavedSize(NamedTuple):
    """What a saved room takes on the disk, and whose share that comes out of."""

    address: str
    room: int = 0
    play: int = 0  # Its moves and marks.

    @property
    def bytes(self) -> int:
        return self.room + self.play


class DiskSpace:
    """Accounts for the database's size, and prunes the oldest records when space is needed.

    Records may fill whatever games leave free, and SQLite reuses the pages of pruned ones. Part of
    the limit is set aside for its write-ahead log.
    """

    def __init__(self, database: sqlite3.Connection, limits: Limits) -> None:
        self.rooms: dict[str, SavedSize] = {}
        self._database = database
        self._share = limits.disk_bytes_per_address
        self._log_bytes = min(limits.disk_bytes // 3, _MOST_FOR_THE_LOG)
        self._capacity = limits.disk_bytes - self._log_bytes
        self._page = self._pragma("page_size")
        self._games = 0
        self._by_address: Counter[str] = Counter()
        self._known_free = 0  # A lower bound, since measuring would slow every move.
        self._began_overfull = False

        pages = max(min(self._log_bytes // 8 // self._page, 4000), 1)
        database.execute(f"PRAGMA wal_autocheckpoint = {pages}")
        database.execute(f"PRAGMA journal_size_limit = {2 * pages * self._page}")
        database.execute("PRAGMA secure_delete = FAST")  # Full erasure would fill the log.

    @property
    def used_bytes(self) -> int:
        return (self._pragma("page_count") - self._pragma("freelist_count")) * self._page

    def shrink_to_fit(self) -> None:
        """Bring a file that was written under a higher limit down to this one."""
        if self._pragma("page_count") * self._page <= self._capacity + self._log_bytes // 8:
            return
        with self._database:
            self._began_overfull = not self.make_space(0)
        self._database.execute("VACUUM")
        self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        if self._began_overfull:
            log.warning("the saved games alone are over disk_bytes; they go on, but none may begin")

    def note(self, code: str, size: SavedSize | None) -> None:
        """Record that the room now takes `size`. None means that it is gone."""
        if before := self.rooms.pop(code, None):
            self._count(before, -1)
        if size:
            self.rooms[code] = size
            self._count(size, 1)

    def make_space(self, size: int) -> bool:
        """Prune until `size` more bytes fit, and say whether they do. The caller commits."""
        needed = size + size // 8 + 4 * self._page
        if needed > self._known_free:
            self._known_free = 0
            while (free := self._capacity - self.used_bytes) < needed:
                oldest = "DELETE FROM records WHERE rowid = (SELECT min(rowid) FROM records)"
                if not self._database.execute(oldest).rowcount:
                    return False
            self._known_free = free
        self._known_free -= needed
        return True

    def check_new_game(self, address: str, size: int) -> None:
        """Refuse a game of `size` bytes unless both the server and the address have the space."""
        too_large = 2 * size > self._log_bytes  # Its record and its room are written together.
        if too_large or self._games + size > self._capacity * _GAMES_SHARE or self._is_full():
            raise Refused(Code.SERVER_FULL, "the server has no disk space for another game")
        if self._by_address[address] + size > self._share:
            raise Refused(
                Code.SERVER_FULL,
                "the saved games from this address fill its share of the server; "
                "finish and leave some",
            )

    def check_growth(self, code: str) -> None:
        """Refuse to add to a room, as a last resort, once the space kept for that has gone."""
        size = self.rooms.get(code)
        if size and self._by_address.get(size.address, 0) > 2 * self._share:
            raise Refused(Code.SERVER_FULL, "the games from this room's address take too much disk")
        if not self._began_overfull and self._is_full():
            raise Refused(Code.SERVER_FULL, "the server has no disk space left; try later")

    def _is_full(self) -> bool:
        if self._known_free:
            return False
        try:
            has_records = self._database.execute("SELECT 1 FROM records LIMIT 1").fetchone()
            return not has_records and self.used_bytes >= self._capacity
        except sqlite3.Error:
            return False  # The save that follows reports a failing disk.

    def _count(self, size: SavedSize, sign: int) -> None:
        self._games += sign * size.bytes
        if size.address not in ("", LOOPBACK):
            self._by_address[size.address] += sign * max(size.bytes, _LEAST_FOR_A_ROOM)
            if not self._by_address[size.address]:
                del self._by_address[size.address]

    def _pragma(self, name: str) -> int:
        return int(self._database.execute(f"PRAGMA {name}").fetchone()[0])
