"""Carry out the referee's events: save, then send, then set the room's alarm."""

import logging
import os
import sqlite3
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from typing import TypeVarTuple

import trio

from arena.game import Record
from arena.protocol import Closing, Code, Error, Limits, Message, Request, encode
from arena.referee import Done, Event, Lobby, Peer
from arena.server.metrics import Metrics
from arena.server.outbox import Outbox
from arena.server.store import RoomStore

log = logging.getLogger(__name__)

_Arguments = TypeVarTuple("_Arguments")

_RETRY_SECONDS = 1
_NOT_SAVED = Error(Code.SERVER_ERROR, "the server could not save that, so nothing changed")


class Hub:
    """Nothing here awaits between a change and its commit, so no one sees unsaved state."""

    def __init__(self, store: RoomStore, limits: Limits, nursery: trio.Nursery) -> None:
        self.store = store
        self.lobby = Lobby(limits, os.urandom)
        self.outboxes: dict[Peer, Outbox] = {}
        self.metrics = Metrics(lambda: len(self.outboxes), lambda: len(self.lobby.rooms))
        self.saving_works = True
        self._nursery = nursery
        self._alarms: dict[str, trio.CancelScope] = {}
        # The clock goes on from where the last run left it, so downtime is on nobody's clock.
        self._epoch = trio.current_time() - store.clock()
        now = self.now()
        for code, room in store.rooms().items():
            self._accept(self.lobby.load(code, room, now))

    def now(self) -> float:
        return trio.current_time() - self._epoch

    def handle(
        self, peer: Peer, number: int | None, request: Request, done: Done | None = None
    ) -> Event:
        """Referee a request. Unless the event has a job, it has been answered."""
        event = self.lobby.handle(peer, request, self.now(), done)
        if not self._commit(event):
            event = Event(event.now, reply=_NOT_SAVED)
        if event.reply:
            self.reply(peer, number, event.reply)
        self._push(event)
        return event

    def reply(self, peer: Peer, number: int | None, message: Message) -> None:
        if isinstance(message, Error):
            self.metrics.refusals[str(message.code)] += 1
        self.outboxes[peer].put(encode(message, number))

    def disconnect(self, peer: Peer) -> None:
        del self.outboxes[peer]
        with _contained():
            self._accept(self.lobby.disconnect(peer, self.now()))

    def send(self, peers: list[Peer], message: Message) -> None:
        data = encode(message) if peers else b""
        for peer in peers:
            self.outboxes[peer].put(data)
            if isinstance(message, Closing):
                self.outboxes[peer].close()

    def note_clock(self) -> None:
        """Keep thinking time across a kill. On an idle server this also notices a mended disk."""
        if self.lobby.rooms or not self.saving_works:
            self._write(self.store.note_clock, self.now())

    def _push(self, event: Event) -> None:
        for peers, message in event.pushes:
            self.send(peers, message)

    def _accept(self, event: Event) -> None:
        """Carry out what cannot be refused. The room's next save makes up for a failed one."""
        self._save(event)
        if event.code:
            self._set_alarm(event.code, event.wake_at)
        self._push(event)

    def _commit(self, event: Event) -> bool:
        """Save the event, or else take it back."""
        if event.code is None:
            return True
        if self._save(event):
            self._set_alarm(event.code, event.wake_at)
            return True
        try:
            stored = self.store.room(event.code)
        except sqlite3.Error:
            stored = None  # The room stays on disk, out of play until the next start.
        self.lobby.undo(event.code, stored, event.now)
        self._set_alarm(event.code, event.now + _RETRY_SECONDS)
        return False

    def _save(self, event: Event) -> bool:
        if not (event.saves and event.code):
            return True
        if not self._write(self.store.save, event.code, event.saves, event.now):
            return False
        for save in event.saves:
            if isinstance(save, Record):
                self.metrics.games += 1
                log.info("%s %d over in room %s", save.kind, save.race, masked(event.code))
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
        deadline = when + self._epoch
        alarm = self._alarms.get(code)
        if alarm and when == inf:
            self._alarms.pop(code).cancel()
        elif alarm and alarm.deadline != deadline:
            alarm.deadline = deadline
        elif not alarm and when != inf:
            self._alarms[code] = trio.CancelScope(deadline=deadline)
            self._nursery.start_soon(self._ring, code, self._alarms[code])

    async def _ring(self, code: str, alarm: trio.CancelScope) -> None:
        with alarm:
            await trio.sleep_forever()
        if self._alarms.get(code) is alarm:
            del self._alarms[code]
            with _contained():
                event = self.lobby.wake(code, self.now())
                if self._commit(event):
                    self._push(event)


@contextmanager
def _contained() -> Iterator[None]:
    """Outside any connection's task, a bug in one room would otherwise end every room."""
    try:
        yield
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        log.error("bug: %s at %s:%s", type(error).__name__, place.filename, place.lineno)


def masked(code: str) -> str:
    """Enough of a code to follow a room through the log, but not to enter it."""
    return code[:3] + "***"
