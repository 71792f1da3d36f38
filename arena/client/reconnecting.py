"""Hold a seat across connections: get in, and get back in whenever the link drops."""

import random
from collections.abc import Callable

import trio

from arena.client import tokens
from arena.client.address import RoomAddress
from arena.client.link import Disconnected, Link, LinkDown
from arena.client.state import RoomState
from arena.game import Role, harmless
from arena.protocol import (
    Closing,
    Code,
    Create,
    Entry,
    Hello,
    Join,
    Joined,
    Leave,
    Message,
    Ok,
    Refused,
    Request,
    Result,
)

RECONNECT_SECONDS = 300
_LONGEST_WAIT = 5
_FINAL = {"replaced", "kicked", "expired"}
RETRYABLE = {Code.RATE_LIMITED, Code.SERVER_FULL, Code.SERVER_ERROR}


class ReconnectingSeat:
    """A seat in a room and its current link, which is replaced whenever it drops.

    With `remember`, this device keeps the seat's token for as long as the seat exists.
    """

    link: Link

    def __init__(self, server: str, hello: Hello, nursery: trio.Nursery, *, remember: bool) -> None:
        self.server = server
        self.state = RoomState()
        self.ended: Disconnected | None = None
        self._remember = remember
        self._hello = hello
        self._nursery = nursery
        self._held_result: Result | None = None
        self._changed = trio.Event()

    async def enter(self, request: Entry) -> None:
        try:
            await self._connect(request)
        except LinkDown as down:
            raise Disconnected(f"cannot reach {self.server}: {down}") from None
        if isinstance(request, Create | Join):
            self._nursery.start_soon(self._stay, request.role, request.password)
        else:  # Even a ranked game is resumed with `join`, which never deals a new one.
            self._nursery.start_soon(self._stay, Role.RACER, None)

    async def changed(self) -> None:
        if self.ended:
            raise self.ended
        await self._changed.wait()

    async def ask(
        self, request: Request, took_effect: Callable[[], bool] = lambda: False
    ) -> Message | None:
        """Send `request` until it is answered, and return the reply.

        If the reply was lost but `took_effect` says that the request was carried out, return None.
        """
        sent = False
        while True:
            while self.ended or not self.state.connected or self.link.down.is_set():
                await self.changed()
            if sent and took_effect():
                return None
            try:
                return await self.link.ask(request)
            except LinkDown:
                sent = True

    async def _connect(self, request: Entry) -> None:
        path = f"/{request.code}" if isinstance(request, Join) else ""
        self.link = Link(self.server + path, self._hear)
        self._nursery.start_soon(self.link.run)
        await self.link.ask(self._hello)
        try:
            await self.link.ask(request)
        except Refused as refusal:
            if isinstance(request, Join) and refusal.code in (Code.BAD_TOKEN, Code.NO_ROOM):
                self._forget(request.code, request.token)
            if refusal.code != Code.BAD_TOKEN or not isinstance(request, Join):
                raise
            await self.link.ask(Join(request.code, request.role))  # The seat was freed.

    async def _stay(self, role: Role, password: str | None) -> None:
        while not self.ended:
            await self.link.down.wait()
            if self.ended:
                return
            self.state.connected = False
            self._notify()
            give_up_at, wait = trio.current_time() + RECONNECT_SECONDS, 0.1
            while not self.ended and not self.state.connected:
                await trio.sleep(random.uniform(wait / 2, wait))  # Spread out the returns.
                wait = min(2 * wait, _LONGEST_WAIT)
                try:
                    await self._connect(Join(self.state.code, role, self.state.token, password))
                except (LinkDown, Refused) as error:
                    self.link.close()
                    self.state.connected = False
                    if isinstance(error, Refused) and error.code not in RETRYABLE:
                        reason = "kicked" if error.code == Code.BANNED else "expired"
                        self._end(f"cannot return to room {self.state.code}: {error}", reason)
                    elif trio.current_time() > give_up_at:
                        self._end(f"lost {self.server}: {error}", "unreachable")

    def _hear(self, message: Message, request: Request | None) -> None:
        if isinstance(message, Result) and not self.state.solo:
            # The `room` push with the new table comes next. Apply both at once, so that a program
            # which sees the race end never reads the old table.
            self._held_result = message
            return
        if held := self._held_result:
            self._held_result = None
            self.state.apply(held, None, trio.current_time())
        self.state.apply(message, request, trio.current_time())
        if isinstance(message, Joined) and self._remember:
            tokens.keep(RoomAddress(self.server, message.code), self._hello.name, message.token)
        elif isinstance(message, Closing) and message.reason in _FINAL:
            if message.reason != "replaced":
                self._forget(self.state.code, self.state.token)
            self._end(harmless(message.message), message.reason)
        elif isinstance(request, Leave) and isinstance(message, Ok):
            if not (self.state.solo and self.state.can_move):  # That game is kept.
                self._forget(self.state.code, self.state.token)
            self._end("you left the room", "left")
        self._notify()

    def _forget(self, code: str, token: str | None) -> None:
        if self._remember:
            tokens.forget(RoomAddress(self.server, code), self._hello.name, token)

    def _end(self, message: str, reason: str) -> None:
        self.ended = Disconnected(message, reason)
        self.link.close()
        self._notify()

    def _notify(self) -> None:
        self._changed.set()
        self._changed = trio.Event()
