"""One WebSocket's requests, from bytes to the referee, within that connection's limits."""

import logging
import sqlite3
import time
from collections.abc import Callable
from typing import NamedTuple

import trio
from trio_websocket import WebSocketConnection

from arena.protocol import (
    Code,
    Create,
    Error,
    Hello,
    Join,
    Joined,
    Message,
    RecordReply,
    Refused,
    Request,
    Solo,
    Welcome,
    decode_request,
)
from arena.referee import Analyse, Deal, Done, FetchRecord, HashPassword, Job, Peer
from arena.server import jobs
from arena.server.address_limits import AddressLimits
from arena.server.hub import Hub, masked
from arena.server.quota import Bucket

log = logging.getLogger(__name__)

_ANALYSES_WAITING = 4
_LOOP_SHARE = 0.5  # Of the event loop's time, the most that one connection may take for long.


class ServerState(NamedTuple):
    """What all connections share."""

    hub: Hub
    addresses: AddressLimits
    workers: jobs.Workers


class Session:
    """Requests are answered in order, except that moves do not wait for an analysis."""

    def __init__(self, state: ServerState, peer: Peer, address: str, nursery: trio.Nursery) -> None:
        self._hub, self._addresses, self._workers = state
        self._limits = limits = self._hub.lobby.limits
        self._peer = peer
        self._address = address
        self._nursery = nursery
        self._name = ""
        self._requests = Bucket(limits.request_burst, limits.requests_per_second)
        self._work = Bucket(limits.work_seconds_per_minute, limits.work_seconds_per_minute / 60)
        self._loop_time = Bucket(1, _LOOP_SHARE)
        self._analyses = 0
        self._one_analysis = trio.Lock()

    async def read(self, socket: WebSocketConnection, heard: Callable[[bool], None]) -> None:
        """Answer until the socket closes. After each message, tell `heard` if hello has come."""
        while True:
            data = await socket.get_message()
            self._hub.metrics.requests += 1
            now, began = trio.current_time(), time.perf_counter()
            number, request = decode_request(data, self._limits)
            pause, job = 0.0, None
            if not self._requests.has(1, now):
                self._reply(number, Error(Code.RATE_LIMITED, "too many requests; slow down"))
                pause = 0.5 / self._limits.requests_per_second
            else:
                self._requests.spend(1, now)
                job = self._submit(number, request, None)
            pause = max(pause, self._loop_time.spend(time.perf_counter() - began, now))
            while job and isinstance(request, Request):
                job = await self._do(job, number, request)
            heard(bool(self._name))
            if pause > 0:
                await trio.sleep(pause)

    def _submit(
        self, number: int | None, request: Request | Error, done: Done | None
    ) -> Job | None:
        """Answer the request, or return the job that it waits for."""
        if isinstance(request, Error):
            self._reply(number, request)
            return None
        if isinstance(request, Hello | Create | Solo | Join):
            return self._enter(number, request, done)
        return self._hub.handle(self._peer, number, request, done).job

    def _enter(self, number: int | None, request: Request, done: Done | None) -> Job | None:
        # Checked again after a password's hashing, or many guesses at once would all be judged.
        now = trio.current_time()
        has_seat = isinstance(request, Join) and self._hub.lobby.holds_seat(request)
        if no := self._addresses.check(self._address, self._name, request, now, has_seat=has_seat):
            self._reply(number, no)
            return None
        event = self._hub.handle(self._peer, number, request, done)
        if event.reply:
            self._addresses.note(self._address, self._name, request, event.reply, now)
        if isinstance(event.reply, Welcome):
            self._name = self._hub.lobby.name_of(self._peer)
        elif isinstance(event.reply, Joined):
            room = masked(event.reply.code)
            log.info("%r from %s is in room %s", event.reply.name, self._address, room)
        return event.job

    async def _do(self, job: Job, number: int | None, request: Request) -> Job | None:
        try:
            match job:
                case HashPassword():
                    return self._submit(number, request, await self._workers.hash(job))
                case Deal():
                    dealt = await self._workers.compute(jobs.deal_without_guesses, job, self._work)
                    return self._submit(number, request, dealt)
                case FetchRecord():
                    self._send_record(job, number)
                case Analyse():
                    if self._analyses >= _ANALYSES_WAITING:
                        raise Refused(Code.RATE_LIMITED, "wait for the analyses already asked for")
                    self._analyses += 1
                    self._nursery.start_soon(self._analyse, job, number)
        except Refused as refusal:
            self._reply(number, Error(refusal.code, refusal.message))
        return None

    async def _analyse(self, job: Analyse, number: int | None) -> None:
        try:
            async with self._one_analysis:
                self._reply(number, await self._workers.compute(jobs.analyse, job, self._work))
        except Refused as refusal:
            self._reply(number, Error(refusal.code, refusal.message))
        finally:
            self._analyses -= 1

    def _send_record(self, job: FetchRecord, number: int | None) -> None:
        began = time.perf_counter()
        try:
            record = self._hub.store.record(job.code, job.race)
        except sqlite3.Error:
            raise Refused(Code.SERVER_ERROR, "the server could not read that record") from None
        if record is None:
            raise Refused(Code.NO_RECORD, f"race: the server has no record of race {job.race}")
        self._reply(number, RecordReply(record))
        self._loop_time.spend(time.perf_counter() - began, trio.current_time())

    def _reply(self, number: int | None, message: Message) -> None:
        self._hub.reply(self._peer, number, message)
