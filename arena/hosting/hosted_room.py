"""Host a room without racing in it: what `arena race` and `arena room` both do."""

import shlex
import signal
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import Any

import trio

from arena.client import Client, RoomAddress, RoomState, create_room, join_room, run_async, tokens
from arena.game import (
    MAX_SEATS,
    Allowance,
    BadInput,
    Level,
    Role,
    Rules,
    Unavailable,
    lone_errors,
    name_key,
)
from arena.hosting.display import RoomDisplay
from arena.hosting.host_commands import HostCommands
from arena.hosting.race_starter import RESULT_SECONDS, RaceStarter, has_people, name_list
from arena.hosting.room_files import RoomFiles, RoomOutputs
from arena.hosting.seating import seated_bots
from arena.players import BotSpec
from arena.protocol import Code, Refused, Result
from arena.server import Options, running_server

_LINGER_SECONDS = 1  # For the guests to fetch the last record before the room goes.
_LEAVING_SECONDS = 5  # For saving the last race and leaving, if the server does not answer.
_WATCHABLE_SECONDS = 3  # For each race.
_OPENS_PER_SAFE_CELL = 0.35  # Floods do the rest.


@dataclass(kw_only=True)
class HostedRoom:
    """A room whose host seats bots, starts races and keeps order, but does not race.

    `place` is the address of a server to open it on, the options of a server to run for it, or the
    address of an open room to return to. When returning, `rules` has only the rules to change.
    """

    rules: Mapping[str, Any]
    bots: list[BotSpec]
    allowance: Allowance
    pace: float | None  # None is a person's pace beside people, and otherwise flat out.
    races: int | None  # None is until the host stops.
    start_at: int | None  # How many racers start a race without Enter.
    outputs: RoomOutputs
    open_to_others: bool = False
    place: str | Options | RoomAddress = field(default_factory=Options)
    name: str | None = None
    password: str | None = None
    flags: Sequence[str] = ()  # What the host must type again on returning, but for `--races`.

    def hold(self, display: RoomDisplay) -> "RoomHost":
        """Run the races until they are done or the host stops."""
        if not isinstance(self.place, RoomAddress):
            seats = Rules().merged(self.rules).seats
            if (racers := max(len(self.bots), self.start_at or 0)) > seats:
                remedy = f"give --seats {racers}" if racers <= MAX_SEATS else "play a tournament"
                raise BadInput(f"a room seats {seats}, not {racers}; {remedy}")
        return run_async(self._hold, display)

    @property
    def is_lasting(self) -> bool:
        """Whether the room is on a server that outlives this program."""
        return not isinstance(self.place, Options)

    def how_to_return(self, address: str, races_run: int = 0) -> str:
        """Return the command that takes up this room again as it was."""
        left = (
            ["--races", str(self.races - races_run)]
            if self.races and self.races > races_run
            else []
        )
        return shlex.join(["arena", "room", address, *self.flags, *left])

    async def _hold(self, display: RoomDisplay) -> "RoomHost":
        async with self._entered() as client:
            host = RoomHost(self, client, display)
            await host.run()
        return host

    @asynccontextmanager
    async def _entered(self) -> AsyncIterator[Client]:
        name, place = self.name or "host", self.place
        while name_key(name) in {name_key(bot.name) for bot in self.bots}:
            name += "+"
        if isinstance(place, RoomAddress):
            async with _returned(place, name, self.password) as client:
                yield client
            return
        async with (
            nullcontext(place) if isinstance(place, str) else running_server(place) as server,
            create_room(
                server,
                name,
                self.rules,
                role="watcher",
                password=self.password,
                remember=self.is_lasting,
            ) as client,
        ):
            yield client


class RoomHost:
    """One stay as a room's host, and afterwards what came of it."""

    def __init__(self, room: HostedRoom, client: Client, display: RoomDisplay) -> None:
        self.address = client.address
        self.state: RoomState = client.state
        self.results: list[Result] = []
        self.interrupted = False  # If so, the host keeps a lasting room, to return to it.
        self._saved_all = False
        self._room = room
        self._client = client
        self._display = display
        self._starter = RaceStarter(client, room.start_at, display.say)
        self._files = RoomFiles(client, room.outputs, display.note)

    async def run(self) -> None:
        # A signal ends only the races, so that the results are still saved.
        heeded = [signal.SIGINT]
        if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
            heeded.append(signal.SIGHUP)
        with trio.open_signal_receiver(*heeded) as signals, lone_errors():
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._host, nursery)
                await anext(signals)
                self.interrupted = True
                nursery.cancel_scope.cancel()
        with trio.move_on_after(_LEAVING_SECONDS):
            await self._files.update()
            self._saved_all = self._files.is_up_to_date
            if self._room.is_lasting and not self.interrupted:
                await self._leave()

    def finish_files(self) -> None:
        """Write the remaining replays, which may take a while. Raise if any results are unsaved."""
        if (site := self._files.site) and site.backlog:
            self._display.note("Writing the last replays.")
            site.finish()
        if not self._saved_all:
            raise Unavailable("the last results could not be saved")

    async def _host(self, nursery: trio.Nursery) -> None:
        room, client, display = self._room, self._client, self._display
        if isinstance(room.place, RoomAddress) and room.rules:
            await self._starter.change_rules(room.rules)
        seated = seated_bots(
            client.address,
            room.bots,
            room.allowance,
            room.pace,
            display.note,
            password=room.password,
            remember=room.is_lasting,
        )
        async with seated:
            if room.open_to_others:
                display.invite(client)
                nursery.start_soon(self._take_commands, nursery.cancel_scope)
                nursery.start_soon(self._announce_those_waiting)
                nursery.start_soon(self._starter.end_abandoned_races)
                nursery.start_soon(self._files.follow_table)
            if self._files.site:
                nursery.start_soon(self._files.site.write_replays)
            await self._run_races()
            if room.open_to_others:
                await trio.sleep(RESULT_SECONDS if has_people(self.state) else _LINGER_SECONDS)
        nursery.cancel_scope.cancel()

    async def _run_races(self) -> None:
        room = self._room
        if self.state.table:
            self._display.show_table(self.state)
        while len(self.results) != room.races:
            await self._starter.next_race(prompt=room.open_to_others)
            if result := await self._display.follow_race(self._client):
                self.results.append(result)
            await self._files.update()
            if room.open_to_others:
                self._display.show_table(self.state)

    async def _take_commands(self, scope: trio.CancelScope) -> None:
        await HostCommands(self._client, self._starter, self._display).run()
        scope.cancel()

    async def _announce_those_waiting(self) -> None:
        announced: list[str] = []
        while True:
            waiting = [member.name for member in self.state.members if member.waiting]
            if set(waiting) - set(announced):
                seats = self.state.rules.seats
                needed = min(seats + len(waiting), MAX_SEATS)
                remedy = f" To seat them, type: set seats {needed}" if needed > seats else ""
                self._display.say(f"Waiting for a seat: {name_list(waiting)}.{remedy}")
            announced = waiting
            await self._client.changed()

    async def _leave(self) -> None:
        # Bots would wait for another race for ever. People may stay, and one becomes host.
        for member in self.state.members:
            if member.bot:
                with suppress(Refused):
                    await self._client.kick(member.name)
        await self._client.leave()


def watchable_pace(level: Level) -> float:
    """Return the opens a second at which a race on `level` lasts about three seconds."""
    return level.safe_cells * _OPENS_PER_SAFE_CELL / _WATCHABLE_SECONDS


@asynccontextmanager
async def _returned(room: RoomAddress, name: str, password: str | None) -> AsyncIterator[Client]:
    """Enter a room as its host, by the token that this machine kept or by the password."""
    if not password and tokens.recall(room, name) is None:
        raise BadInput(
            f"this machine has no token for {name} in {room}; give the --password that the room "
            "was opened with, and the host's --name if that was another"
        )
    entry = join_room(str(room), name, role="watcher", password=password, remember=True)
    async with AsyncExitStack() as stack:
        try:
            client = await stack.enter_async_context(entry)
        except Refused as refusal:
            if refusal.code != Code.NAME_TAKEN:
                raise
            raise BadInput(
                f"{name} has no password in {room}, so only the machine that opened it can return"
            ) from None
        if client.state.host != client.state.name:
            if client.state.role is Role.WATCHER:
                await client.leave()
            raise BadInput(f"{name} is not the host of {room}; give the host's --name")
        yield client
