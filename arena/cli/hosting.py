"""Host a room without racing in it: what `arena race` and `arena room` both do."""

import signal
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import trio
from rich.console import Console

from arena.cli import event_loop, output, scoreboard
from arena.cli.seating import save_record, seated_bots
from arena.cli.starting import Starter
from arena.client.address import LOCAL_ONLY, is_loopback
from arena.client.client import Client
from arena.client.entry import create_room
from arena.game.rules import Rules
from arena.game.text import name_key
from arena.players.player import Allowance
from arena.players.spec import BotSpec
from arena.protocol.errors import Refused
from arena.protocol.messages import Result
from arena.server import Options, running_server

_LINGER_SECONDS = 1  # For the guests to fetch the last record before the room goes.


@dataclass
class Meeting:
    rules: Mapping[str, Any]
    bots: list[BotSpec]
    allowance: Allowance
    pace: float
    races: int | None  # None is until Ctrl-C.
    start_at: int | None  # How many racers start a race without Enter.
    as_json: bool
    records: Path | None
    open_to_others: bool = False
    server: str | Options = field(default_factory=Options)  # Someone's, or how to run our own.


def hold(meeting: Meeting) -> None:
    """Run the races and print the standings, also of a meeting that Ctrl-C cuts short."""
    Rules().merged(meeting.rules)  # Refuse bad rules before anything starts.
    console = output.console(stderr=meeting.as_json)
    results: list[Result] = []
    event_loop.run(_hold, meeting, results, console)
    _conclude(meeting, results, console)
    if len(results) != meeting.races:
        raise KeyboardInterrupt


def _conclude(meeting: Meeting, results: list[Result], console: Console) -> None:
    if meeting.as_json:
        fields = [name for name in Result.__struct_fields__ if name != "mines"]
        races = [{name: getattr(result, name) for name in fields} for result in results]
        output.print_json({"races": races})
    elif results:
        scoreboard.show_totals(results, console)


async def _hold(meeting: Meeting, results: list[Result], console: Console) -> None:
    name = "host"
    while name_key(name) in {name_key(bot.name) for bot in meeting.bots}:
        name += "+"
    async with (
        _server(meeting.server) as address,
        create_room(address, name, meeting.rules, role="watcher") as client,
    ):
        # Ctrl-C ends only the races, so that the guests are still told that the room has closed.
        with trio.open_signal_receiver(signal.SIGINT) as signals:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(_race, client, meeting, results, console, nursery.cancel_scope)
                await anext(signals)
                nursery.cancel_scope.cancel()
        if isinstance(meeting.server, str):
            with trio.move_on_after(_LINGER_SECONDS):
                await _leave(client)


async def _race(
    client: Client,
    meeting: Meeting,
    results: list[Result],
    console: Console,
    scope: trio.CancelScope,
) -> None:
    async with seated_bots(
        client.address, meeting.bots, meeting.allowance, meeting.pace, output.note
    ):
        starter = Starter(client, meeting.start_at)
        if meeting.open_to_others:
            _invite(client, console)
            starter.listen_for_enter(lambda text: console.print(text, soft_wrap=True))
        while len(results) != meeting.races:
            await starter.start()
            result = await scoreboard.follow_race(
                client, console, show_commitment=meeting.open_to_others
            )
            if result:
                results.append(result)
                if meeting.records:
                    await save_record(client, result.race, meeting.records)
        if meeting.open_to_others:
            await trio.sleep(_LINGER_SECONDS)
    scope.cancel()


@asynccontextmanager
async def _server(server: str | Options) -> AsyncIterator[str]:
    if isinstance(server, str):
        yield server
    else:
        async with running_server(server) as address:
            yield address


def _invite(client: Client, console: Console) -> None:
    console.print(client.address, soft_wrap=True)
    console.print(f"Join with: arena play {client.address}", soft_wrap=True)
    console.print(f"       or: arena bot exact {client.address}", soft_wrap=True)
    if is_loopback(client.address):
        console.print(LOCAL_ONLY, soft_wrap=True)
    if not isinstance(client.state.rules.watchers, str):
        console.print("The watchers list is a courtesy and not a lock: a name proves nothing.")


async def _leave(client: Client) -> None:
    # Bots would wait for another race for ever. People may stay, and one becomes host.
    for member in client.state.members:
        if member.bot:
            with suppress(Refused):
                await client.kick(member.name)
    await client.leave()
