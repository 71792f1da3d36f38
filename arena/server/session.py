"""One WebSocket's requests, from bytes to the referee, within that connection's limits."""

import logging
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

import trio

from arena.game import Status
from arena.protocol import (
    Code,
    Error,
    Joined,
    Message,
    RecordReply,
    Refused,
    Request,
    decode_request,
    requests,
)
from arena.referee import (
    AnalyzeView,
    Bucket,
    Deal,
    ExplainView,
    FetchRecord,
    HashPassword,
    Job,
    JobResult,
    PacedOpen,
    Peer,
)
from arena.server import costs, jobs
from arena.server.address_limits import AddressLimits, Attempt
from arena.server.hub import Hub, masked
from arena.server.inbox import Inbox
from arena.server.outbox import Unsent
from arena.server.pages import Pages
from arena.server.turns import Asker, RecentWork

log = logging.getLogger(__name__)

_ANALYSES_WAITING = 4
_BUSY_PAUSE_SECONDS = 0.25  # Without a pause, a refused client would retry at once.
_NEVER_TURNED_AWAY = (requests.Open, requests.SetMark, requests.Resign, requests.Leave)


class ServerState(NamedTuple):
    """What all connections share."""

    hub: Hub
    addresses: AddressLimits
    workers: jobs.Workers
    unsent: Unsent
    pages: Pages


class _Stage(Enum):
    NEW = auto()
    BEGUN = auto()
    ANSWERED = auto()


@dataclass(slots=True)
class _Call:
    """One request on its way to a reply."""

    number: int | None
    request: Request
    stage: _Stage = _Stage.NEW
    job: Job | None = None  # What it waits for.
    done: JobResult | None = None  # The result of its last job.


class Session:
    """Answers one client's requests in order.

    The exceptions are an analysis, which may come later, and the few requests that may overtake a
    paced `open`.
    """

    def __init__(
        self, state: ServerState, peer: Peer, address: str, inbox: Inbox, nursery: trio.Nursery
    ) -> None:
        self._hub, self._addresses, self._workers = state.hub, state.addresses, state.workers
        self._lobby = self._hub.lobby
        self._limits = limits = self._lobby.limits
        self._peer = peer
        self._address = address
        self._inbox = inbox
        self._nursery = nursery
        self._heard: Callable[[], None] = lambda: None
        self._requests = Bucket(limits.request_burst, limits.requests_per_second)
        self._loop_usage = RecentWork()
        self._work = jobs.WorkAccount(limits)
        self._analyses = 0
        self._one_analysis = trio.Lock()

    async def run(self, heard: Callable[[], None]) -> None:
        """Answer until the socket closes. From hello on, tell `heard` that the client is alive."""
        self._heard = heard
        while True:
            await self._take(await self._inbox.next())

    async def _take(self, data: bytes | str) -> None:
        self._hub.metrics.requests += 1
        if len(data) <= costs.LONG_MESSAGE_BYTES:
            call = self._decode(data)
        else:
            expected = costs.HEAVY_SECONDS + costs.seconds_to_read(len(data))
            work = partial(self._decode_and_submit, data)
            call = await self._hub.turns.run(work, expected, Asker(self._loop_usage))
        if call:
            await self._answer(call)
        elif not self._requests.has(1, trio.current_time()):
            await trio.sleep(0.5 / self._limits.requests_per_second)
        if self._lobby.name_of(self._peer):
            self._heard()

    def _decode(self, data: bytes | str) -> _Call | None:
        """Return the decoded request, or refuse it and return None."""
        number, request = decode_request(data, self._limits, self._inbox.encoding)
        now = trio.current_time()
        if self._requests.has(1, now):
            self._requests.spend(1, now)
        else:
            request = Error(Code.RATE_LIMITED, "too many requests; slow down")
        if isinstance(request, Error):
            self._reply(number, request)
            return None
        return _Call(number, request)

    def _decode_and_submit(self, data: bytes | str) -> _Call | None:
        """Do both in one turn, since a decoded request can take fifty times the memory."""
        if call := self._decode(data):
            self._submit(call)
        return call

    async def _answer(self, call: _Call) -> None:
        try:
            while call.stage is not _Stage.ANSWERED:
                if call.job:
                    await self._do(call.job, call)
                elif (expected := self._expected_seconds(call.request)) is None:
                    self._submit(call)
                else:
                    first = call.stage is _Stage.NEW
                    refusable = first and not isinstance(call.request, _NEVER_TURNED_AWAY)
                    asker = Asker(self._loop_usage, refusable)
                    await self._hub.turns.run(partial(self._submit, call), expected, asker)
        except Refused as refusal:
            self._refuse(call, refusal)
            await trio.sleep(_BUSY_PAUSE_SECONDS)

    def _expected_seconds(self, request: Request) -> float | None:
        code = self._lobby.code_sought(self._peer, request)
        if code and self._hub.loaded.is_unloaded(code):
            return self._hub.loaded.seconds_to_restore(code)
        return costs.seconds_for(self._lobby, self._peer, request)

    def _submit(self, call: _Call) -> None:
        """Advance the request a step: to its reply, to a job, or by loading more of its room."""
        call.stage = _Stage.BEGUN
        try:
            if isinstance(call.request, requests.Entry):
                self._enter(call)
            else:
                self._handle(call)
        except Refused as refusal:
            self._refuse(call, refusal)

    def _enter(self, call: _Call) -> None:
        hub, request = self._hub, call.request
        code = self._lobby.code_sought(self._peer, request)
        if code and hub.loaded.is_unloaded(code) and not hub.load(code):
            return
        # This runs again after a password is hashed, so that parallel guesses are limited too.
        name, now = self._lobby.name_of(self._peer), trio.current_time()
        has_token = self._lobby.has_token(self._peer, request)
        name_is_free = self._lobby.ladder.claim(name) is None
        attempt = Attempt(self._address, name, request, has_token, name_is_free)
        try:
            self._addresses.check(attempt, now)
            reply = self._handle(call)
        finally:
            if code:
                hub.loaded.recount(code)
        if reply:
            self._addresses.note(attempt, reply, now)
        if isinstance(reply, Joined):
            log.info("%r from %s is in room %s", reply.name, self._address, masked(reply.code))

    def _handle(self, call: _Call) -> Message | None:
        event = self._hub.handle(self._peer, call.number, call.request, call.done, self._address)
        if isinstance(event.job, FetchRecord):
            self._send_record(event.job, call.number)
        elif event.job:
            call.job = event.job
            return None
        call.stage = _Stage.ANSWERED
        return event.reply

    async def _do(self, job: Job, call: _Call) -> None:
        call.job = None
        refusable = not isinstance(call.request, _NEVER_TURNED_AWAY)
        match job:
            case HashPassword():
                call.done = await self._workers.hash(job, self._work)
            case Deal():
                call.done = await self._workers.compute(
                    jobs.deal_without_guesses, job, self._work, refusable=refusable
                )
            case PacedOpen():
                call.done = job
                await self._wait_for_pace(job.until - self._hub.now())
            case AnalyzeView() | ExplainView() if self._analyses < _ANALYSES_WAITING:
                self._analyses += 1
                call.stage = _Stage.ANSWERED
                self._nursery.start_soon(self._analyze, job, call)
            case AnalyzeView() | ExplainView():
                too_many = Refused(Code.RATE_LIMITED, "wait for the analyses already asked for")
                self._refuse(call, too_many)

    async def _wait_for_pace(self, seconds: float) -> None:
        """Wait that long, or until the race ends, or until an urgent request has been answered."""
        self._heard()
        urgent = None
        try:
            with trio.move_on_after(max(seconds, 0)) as self._hub.paced[self._peer]:
                urgent = await self._inbox.next_urgent()
        finally:
            del self._hub.paced[self._peer]
        if urgent:
            await self._take(urgent)

    async def _analyze(self, job: AnalyzeView | ExplainView, call: _Call) -> None:
        try:
            async with self._one_analysis:
                try:
                    analysis = await self._workers.compute(jobs.analyze_view, job, self._work)
                    self._reply(call.number, analysis)
                except Refused as refusal:
                    self._refuse(call, refusal)
                    await trio.sleep(_BUSY_PAUSE_SECONDS)
        finally:
            self._analyses -= 1

    def _send_record(self, job: FetchRecord, number: int | None) -> None:
        try:
            record = self._hub.store.record_to_send(job.code, job.race, self._inbox.encoding)
        except sqlite3.Error:
            raise Refused(Code.SERVER_ERROR, "the server could not read that record") from None
        if record is None:
            raise Refused(Code.NO_RECORD, f"race: the server has no record of race {job.race}")
        self._reply(number, RecordReply(record))

    def _refuse(self, call: _Call, refusal: Refused) -> None:
        call.stage = _Stage.ANSWERED
        opened = call.done.cut_short(Status.PLAYING) if isinstance(call.done, PacedOpen) else None
        self._reply(call.number, opened or Error(refusal.code, refusal.message))

    def _reply(self, number: int | None, message: Message) -> None:
        self._hub.reply(self._peer, number, message)
