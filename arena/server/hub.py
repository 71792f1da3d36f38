"""Carry out the referee's events: save, then send, then set the room's alarm."""

import logging
import os
import sqlite3
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from typing import TypeVarTuple

import trio

from arena.game import Move
from arena.protocol import (
    Closing,
    Code,
    Encoding,
    Error,
    Message,
    Refused,
    Request,
    Result,
    Welcome,
    requests,
)
from arena.referee import Event, JobResult, Ladder, Lobby, Peer, RaceEnded, RoomSize
from arena.server import costs
from arena.server.address_limits import LOOPBACK
from arena.server.alarms import Alarms
from arena.server.loaded_rooms import LoadedRooms
from arena.server.metrics import Metrics
from arena.server.options import Options
from arena.server.outbox import Outbox, framed
from arena.server.schema import DAMAGE
from arena.server.store import RoomStore
from arena.server.turns import LIGHT_SECONDS, Asker, LoopTurns, RecentWork

log = logging.getLogger(__name__)

_Arguments = TypeVarTuple("_Arguments")

_RETRY_SECONDS = 1
_REREAD_SECONDS = 600


class Hub:
    """Joins the lobby to the store and the connections.

    Nothing here awaits between a change and its commit, so no one sees unsaved state.
    """

    def __init__(
        self, store: RoomStore, options: Options, nursery: trio.Nursery, on_network: str | None
    ) -> None:
        limits, ladder = options.limits, Ladder(options.ladders, store.claims())
        self.store = store
        self.on_network = on_network  # The server's address for other machines, if it has one.
        self.lobby = Lobby(limits, os.urandom, store.space.rooms, ladder)
        self.loaded = LoadedRooms(self.lobby, store, limits)
        self.turns = LoopTurns(limits.costly_seconds_per_minute / 60)
        self.outboxes: dict[Peer, Outbox] = {}
        self.paced: dict[Peer, trio.CancelScope] = {}  # Waits that the end of a race cuts short.
        self.metrics = Metrics(self._gauges)
        self.saving_works = True
        self.on_push: Callable[[str], None] = lambda code: None  # Called with the room's code.
        self._nursery = nursery
        self._alarms = Alarms()
        self._to_load, due_unloaded = trio.open_memory_channel[str](inf)
        # The clock goes on from where the last run left it, so downtime is on nobody's clock.
        self._epoch = trio.current_time() - store.clock()
        # When each room emptied, for those whose saved state may still show members as connected.
        self._emptied_at: dict[str, float] = {}
        now = self.now()
        for code, since in store.dormant_since().items():
            if since is None:
                self._emptied_at[code] = now
            self._set_alarm(code, now if since is None else since + limits.solo_seconds)
        nursery.start_soon(self._alarms.run, self._ring)
        nursery.start_soon(self._wake_unloaded, due_unloaded)

    def now(self) -> float:
        return trio.current_time() - self._epoch

    def handle(
        self, peer: Peer, number: int | None, request: Request, done: JobResult | None, address: str
    ) -> Event:
        """Referee a request. Unless the event has a job, it has been answered.

        Raises `Refused` if it does not fit, or could not be saved.
        """
        self._check_capacity(peer, address, request)
        event = self.lobby.handle(peer, request, self.now(), done)
        if not self._commit(event, address):
            raise Refused(Code.SERVER_ERROR, "the server could not save that, so nothing changed")
        if isinstance(event.reply, Welcome) and address == LOOPBACK:
            event.reply.on_network = self.on_network
        if event.reply:
            self.reply(peer, number, event.reply)
        self._push(event)
        return event

    def load(self, code: str, *, within_limit: bool = True) -> bool:
        """Go on loading a saved room, and say if it is in the lobby now. Raises `Refused`.

        The caller then hands it an event or calls `loaded.recount`, before it next awaits.
        """
        try:
            restoration = self.loaded.restore(code, within_limit=within_limit)
            if restoration is None:
                self._set_alarm(code, self.now() + _RETRY_SECONDS)  # If its visitor leaves.
                return False
            event = self.lobby.load(code, restoration, self._emptied_at.get(code, self.now()))
        except (sqlite3.Error, *DAMAGE) as error:
            log.error("cannot load room %s: %s", masked(code), type(error).__name__)
            self.loaded.recount(code)
            self._set_alarm(code, self.now() + _REREAD_SECONDS)
            raise Refused(Code.SERVER_ERROR, "the server could not read that room") from None
        self.metrics.loads += 1
        event.now = self.now()
        self._accept(event)
        return True

    def reply(self, peer: Peer, number: int | None, message: Message) -> None:
        if isinstance(message, Error):
            self.metrics.refusals[str(message.code)] += 1
        outbox = self.outboxes[peer]
        outbox.put(framed(message, outbox.encoding, number))

    def disconnect(self, peer: Peer) -> None:
        del self.outboxes[peer]
        with _logging_bugs():
            event = self.lobby.disconnect(peer, self.now())
            if event.code:
                self._accept(event)
                self.loaded.recount(event.code)

    def send(self, peers: list[Peer], message: Message) -> None:
        frames: dict[Encoding, bytearray] = {}
        for peer in peers:
            outbox = self.outboxes[peer]
            if outbox.encoding not in frames:
                frames[outbox.encoding] = framed(message, outbox.encoding)
            outbox.put(frames[outbox.encoding])
            if isinstance(message, Closing):
                outbox.close()
            elif isinstance(message, Result) and peer in self.paced:
                self.paced[peer].cancel()

    def note_clock(self) -> None:
        """Keep thinking time across a kill. On an idle server this also notices a mended disk."""
        if self.store.space.rooms or self.lobby.ladder.claims or not self.saving_works:
            self._write(self.store.note_clock, self.now())

    def free_name(self, key: str) -> None:
        """Take a name off the ladders with all of its games, and close its rooms."""
        claim = self.lobby.ladder.claims.get(key)
        if self._write(self.store.free_name, key) and claim:
            self.lobby.ladder.put(key, None)
            log.info("%r is off the ladder", claim.name)
            for games in claim.games.values():
                if games.room:
                    self._set_alarm(games.room, self.now())

    def _check_capacity(self, peer: Peer, address: str, request: Request) -> None:
        """Refuse what would take more memory or disk than there is, before any work is done for it.

        Returning, leaving and resigning always fit.
        """
        room, disk = self.lobby.room_for(peer, request), self.store.space
        if room and isinstance(request, requests.Open | requests.Configure):
            disk.check_growth(room.code)
        elif room and isinstance(request, requests.SetMark):
            disk.check_growth(room.code)
            self.loaded.check(room.code, room.size._replace(marks=room.size.marks + 1))
        elif size := self.lobby.size_after(peer, request):
            self.loaded.check(room.code if room else None, size)
            if room is None:
                disk.check_new_game(address, costs.disk_bytes(size))
            elif _is_larger_game(size, room.size):
                disk.check_new_game(disk.rooms[room.code].address, costs.disk_bytes(size))
            elif size.members > room.size.members:
                disk.check_growth(room.code)

    def _gauges(self) -> Iterator[tuple[str, str, int]]:
        yield "arena_connections", "Open WebSockets.", len(self.outboxes)
        yield "arena_rooms", "Rooms and solo games.", len(self.store.space.rooms)
        yield "arena_rooms_in_memory", "Those that are loaded.", len(self.lobby.rooms)
        yield "arena_room_memory_bytes", "What they take, as estimated.", self.loaded.bytes
        yield "arena_ladder_names", "Names claimed on the ladders.", len(self.lobby.ladder.claims)
        with suppress(sqlite3.Error):
            yield "arena_disk_bytes", "The database's pages in use.", self.store.space.used_bytes

    def _push(self, event: Event) -> None:
        if event.code and event.pushes:
            self.on_push(event.code)
        for peers, message in event.pushes:
            self.send(peers, message)

    def _accept(self, event: Event) -> None:
        """Carry out an event that cannot be refused.

        If its save fails, the next one makes up for it.
        """
        assert event.code
        if self._save(event, ""):
            self._set_alarm(event.code, event.wake_at)
        else:
            self._emptied_at.setdefault(event.code, event.now)
            self._set_alarm(event.code, min(event.wake_at, event.now + _RETRY_SECONDS))
        self._push(event)

    def _commit(self, event: Event, address: str) -> bool:
        """Save the event, or else take it back."""
        if event.code is None:
            return True
        saved = self._save(event, address)
        if saved:
            self._set_alarm(event.code, event.wake_at)
        else:
            stored = None
            with suppress(sqlite3.Error, *DAMAGE):  # It stays on disk, for its next visitor.
                stored = self.store.room(event.code)
            self.lobby.undo(event, stored)
            self._set_alarm(event.code, event.now + _RETRY_SECONDS)
        if not (saved and len(event.saves) == 1 and isinstance(event.saves[0], Move)):
            self.loaded.recount(event.code)
        return saved

    def _save(self, event: Event, address: str) -> bool:
        if not (event.saves and event.code):
            return True
        if not self._write(self.store.save, event.code, event.saves, event.now, address):
            return False
        self._emptied_at.pop(event.code, None)
        for save in event.saves:
            if isinstance(save, RaceEnded):
                self.metrics.games += 1
                record = save.record
                log.info("%s %d over in room %s", record.kind, record.race, masked(event.code))
        return True

    def _write(self, write: Callable[[*_Arguments], None], *arguments: *_Arguments) -> bool:
        try:
            write(*arguments)
        except sqlite3.Error as error:
            if self.saving_works:
                log.error("cannot save, so changes are refused: %s", error)
            self.metrics.failed_saves += 1
            self.saving_works = False
        else:
            if not self.saving_works:
                log.info("saving works again")
            self.saving_works = True
        return self.saving_works

    def _set_alarm(self, code: str, when: float) -> None:
        self._alarms.set(code, when + self._epoch)

    def _ring(self, code: str) -> None:
        room = self.lobby.rooms.get(code)
        if room is None:
            self._to_load.send_nowait(code)
        elif costs.seconds(room.size) <= LIGHT_SECONDS:
            self._wake(code)
        else:  # Nearly always this only sends progress.
            self._nursery.start_soon(self.turns.run, partial(self._wake, code), 0)

    async def _wake_unloaded(self, codes: trio.MemoryReceiveChannel[str]) -> None:
        """Load and wake due rooms one at a time, so that any number of them fit in memory."""
        async for code in codes:
            asker, woken = Asker(RecentWork()), False
            while not woken:
                unloaded = self.loaded.is_unloaded(code)
                expected = self.loaded.seconds_to_restore(code) if unloaded else 0
                woken = await self.turns.run(partial(self._wake, code), expected, asker)

    def _wake(self, code: str) -> bool:
        """Do what has fallen due in the room, or return False if it is still being loaded."""
        with _logging_bugs(), suppress(Refused):
            if self.loaded.is_unloaded(code) and not self.load(code, within_limit=False):
                return False
            event = self.lobby.wake(code, self.now())
            if self._commit(event, ""):
                self._push(event)
        return True


def _is_larger_game(new: RoomSize, old: RoomSize) -> bool:
    return new.cells > old.cells or new.mines > old.mines or new.boards > old.boards


@contextmanager
def _logging_bugs() -> Iterator[None]:
    """Log an exception and go on.

    Outside a connection's task, it would otherwise end every room.
    """
    try:
        yield
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        log.error("bug: %s at %s:%s", type(error).__name__, place.filename, place.lineno)


def masked(code: str) -> str:
    """Return enough of a code to follow a room through the log, but not to enter it."""
    return code[:3] + "***"
