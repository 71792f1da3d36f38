"""The ways into a shared room: open one, join one or watch one."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from functools import partial

import trio

from arena.client import (
    Client,
    Disconnected,
    create_room,
    join_room,
    parse_room,
    parse_server,
    tokens,
)
from arena.game import MAX_NAME, BadInput, Role, clean_name
from arena.protocol import Code, Refused
from arena.terminal.context import Context
from arena.terminal.dialogs.controls import Button, Selector, TextField
from arena.terminal.dialogs.dialog import Dialog, tell
from arena.terminal.drawing.text import sentence
from arena.terminal.player_profile import RoomSeat
from arena.terminal.rooms.pages import RoomPages
from arena.terminal.rooms.race import Departure

_NO_SERVER = (
    "A room needs a server that everyone can reach. To start one, run "
    '"arena serve --host 0.0.0.0" and enter the address that it prints.'
)
_LEAVE_SECONDS = 2
_MOST_NAMESAKES = 200  # A room's racers and watchers together.


class RoomEntry:
    """The ways into a room: open one, join one, or return to the last."""

    def __init__(self, context: Context, server: str | None, password: str | None) -> None:
        self._context = context
        self._window = context.window
        self._profile = context.profile
        self._server = server or context.profile.settings.server or ""
        self._password = password or ""

    async def join(self, address: str, role: str = Role.RACER) -> None:
        """Join as the player. A login name, which others may share, is numbered if it is taken."""
        room, profile = parse_room(address), self._profile
        names = [profile.name] if profile.has_chosen_name else _numbered(profile.name)
        names.sort(key=lambda name: tokens.recall(room, name) is None)  # A seat of theirs first.
        join = partial(join_room, address, role=role, password=self._password, remember=True)
        await self._stay(_under_a_free_name(names, join))

    async def return_to_last(self) -> None:
        seat = self._profile.settings.room
        assert seat
        try:
            await self._stay(join_room(seat.address, seat.name, role=seat.role, remember=True))
        except Refused:
            self._profile.set(room=None)
            raise

    async def ask_and_enter(self, *, hosting: bool) -> None:
        """Ask where and as whom, until the player has been let in or gives up."""
        room = TextField("Room", about="Its code, or its whole address: ws://host:port/K7QM3X.")
        server = TextField("Server", self._server, "Such as ws://192.168.1.20:8765.")
        name = TextField("Name", self._profile.name, "What the others see.")
        about = "Optional. With your name, it recovers your seat from another machine."
        password = TextField("Password", self._password, about, secret=True)
        role = Selector("Role", list(Role), Role.RACER, "A watcher sees progress and results.")
        title = "Open a room" if hosting else "Join a room"
        go = Button(title.split()[0], "go")
        controls = (room, server, name, password, role, go)[hosting:]
        dialog = Dialog(title, [] if self._server else [_NO_SERVER], controls, width=66)
        while await dialog.ask(self._window):
            try:
                self._profile.rename(clean_name(name.value))
                self._password = password.value
                if hosting:
                    await self._open(server.value, role.value)
                else:
                    await self.join(_room_address(room.value, server.value), role.value)
                return
            except (BadInput, Refused, Disconnected) as error:
                dialog.error = sentence(error)

    async def _open(self, server: str, role: str) -> None:
        if not server.strip():
            raise BadInput("enter the server's address")
        server, name, password = parse_server(server), self._profile.name, self._password
        rules = {"level": self._profile.settings.level}
        await self._stay(
            create_room(server, name, rules, role=role, password=password, remember=True)
        )

    async def _stay(self, entering: AbstractAsyncContextManager[Client]) -> None:
        """Stay in the room until the player leaves. It raises only if they are not let in."""
        async with entering as client:
            self._server = parse_room(client.address).server
            seat = RoomSeat(client.address, client.state.name, client.state.role)
            self._profile.set(server=self._server, room=seat)
            try:
                departure = await RoomPages(self._context, client).run()
            except Disconnected as ending:
                self._profile.set(room=None)
                await tell(self._window, "You are out of the room", sentence(ending))
                return
            if departure is Departure.LEFT:
                self._profile.set(room=None)
                await _leave(client)


async def watch(context: Context, address: str) -> None:
    room, name = parse_room(address), context.profile.name
    owner = f"{name}\nwatching"  # Kept apart from the token of the player's own seat.
    token = tokens.recall(room, owner)
    join = partial(join_room, address, role=Role.WATCHER, token=token)
    async with _under_a_free_name(_numbered(name), join) as client:
        tokens.keep(room, owner, client.state.token)
        await RoomPages(context, client).run()
        await _leave(client)


def _numbered(name: str) -> list[str]:
    return [name, *(f"{name[: MAX_NAME - 4]} {number}" for number in range(2, _MOST_NAMESAKES))]


@asynccontextmanager
async def _under_a_free_name(
    names: list[str], join: Callable[[str], AbstractAsyncContextManager[Client]]
) -> AsyncIterator[Client]:
    """Enter under the first of `names` that is not taken."""
    async with AsyncExitStack() as stack:
        for name in names:
            try:
                client = await stack.enter_async_context(join(name))
                break
            except Refused as refusal:
                if refusal.code != Code.NAME_TAKEN or name == names[-1]:
                    raise
        yield client


def _room_address(room: str, server: str) -> str:
    if room.strip().isalnum() and not server.strip():
        raise BadInput("enter the server's address too")
    return str(parse_room(room, server))


async def _leave(client: Client) -> None:
    with trio.move_on_after(_LEAVE_SECONDS), suppress(Disconnected, Refused):
        await client.leave()
