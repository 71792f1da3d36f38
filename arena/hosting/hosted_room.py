"""Host a room without racing in it: what `arena race` and `arena room` both do."""

import signal
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

import trio

from arena.client import Client, create_room
from arena.game import Allowance, Level, Rules, name_key
from arena.hosting.event_loop import run_async
from arena.hosting.race_starter import RaceStarter
from arena.hosting.seating import save_record, seated_bots
from arena.players import BotSpec
from arena.protocol import Refused, Result
from arena.server import Options, running_server

_LINGER_SECONDS = 1  # For the guests to fetch the last record before the room goes.
_WATCHABLE_SECONDS = 3  # For each race.
_OPENS_PER_SAFE_CELL = 0.35  # Floods do the rest.


class RoomDisplay(Protocol):
    """Shows a room to its host."""

    def invite(self, client: Client) -> None:
        """Say how others can join."""

    def say(self, text: str) -> None: ...

    def note(self, text: str) -> None:
        """Say something that is not part of the races, such as a bot's fault."""

    async def follow_race(self, client: Client) -> Result | None:
        """Show the race that has just begun until it is over. None if its result was missed."""


@dataclass(kw_only=True)
class HostedRoom:
    """A room whose host only seats bots and starts races."""

    rules: Mapping[str, Any]
    bots: list[BotSpec]
    allowance: Allowance
    pace: float
    races: int | None  # None is until Ctrl-C.
    start_at: int | None  # How many racers start a race without Enter.
    records: Path | None
    open_to_others: bool = False
    server: str | Options = field(default_factory=Options)  # Someone's, or how to run our own.

    def hold(self, display: RoomDisplay) -> list[Result]:
        """Run the races and return their results, which are fewer if Ctrl-C cut them short."""
        Rules().merged(self.rules)  # Refuse bad rules before anything starts.
        return run_async(self._hold, display)

    async def _hold(self, display: RoomDisplay) -> list[Result]:
        results: list[Result] = []
        name, server = "host", self.server
        while name_key(name) in {name_key(bot.name) for bot in self.bots}:
            name += "+"
        async with (
            nullcontext(server) if isinstance(server, str) else running_server(server) as address,
            create_room(address, name, self.rules, role="watcher") as client,
        ):
            # Ctrl-C ends only the races, so that guests are still told that the room has closed.
            with trio.open_signal_receiver(signal.SIGINT) as signals:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._race, client, display, results, nursery.cancel_scope)
                    await anext(signals)
                    nursery.cancel_scope.cancel()
            if isinstance(server, str):
                with trio.move_on_after(_LINGER_SECONDS):
                    await _leave(client)
        return results

    async def _race(
        self, client: Client, display: RoomDisplay, results: list[Result], scope: trio.CancelScope
    ) -> None:
        async with seated_bots(client.address, self.bots, self.allowance, self.pace, display.note):
            starter = RaceStarter(client, self.start_at)
            if self.open_to_others:
                display.invite(client)
                starter.listen_for_enter(display.say)
            while len(results) != self.races:
                await starter.start()
                if result := await display.follow_race(client):
                    results.append(result)
                    if self.records:
                        await save_record(client, result.race, self.records)
            if self.open_to_others:
                await trio.sleep(_LINGER_SECONDS)
        scope.cancel()


def watchable_pace(level: Level) -> float:
    """The opens a second at which a race on `level` lasts about three seconds."""
    return level.safe_cells * _OPENS_PER_SAFE_CELL / _WATCHABLE_SECONDS


async def _leave(client: Client) -> None:
    # Bots would wait for another race for ever. People may stay, and one becomes host.
    for member in client.state.members:
        if member.bot:
            with suppress(Refused):
                await client.kick(member.name)
    await client.leave()
