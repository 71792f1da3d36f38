"""One bot in someone else's room, with a line for each thing that happens to it."""

from dataclasses import dataclass
from pathlib import Path

import trio

from arena.cli import output
from arena.cli.scoreboard import describe
from arena.cli.seating import fault_text, save_record
from arena.client.client import Client
from arena.client.dial import Disconnected
from arena.client.entry import join_room
from arena.client.seat import take_seat
from arena.client.state import RoomState
from arena.game.status import Role
from arena.game.text import harmless
from arena.players.player import Fault, Player


@dataclass
class Guest:
    name: str
    player: Player
    pace: float
    races: int | None
    records: Path | None

    async def visit(self, address: str, password: str | None) -> None:
        entry = join_room(address, self.name, password=password, bot=True, remember=True)
        try:
            async with entry as client, trio.open_nursery() as nursery:
                seat = "has a seat" if client.state.role is Role.RACER else "waits for a seat"
                print(f"{self.name} {seat} in {address}", flush=True)
                nursery.start_soon(_narrate, client)
                await self._race(client)
                nursery.cancel_scope.cancel()
        except Disconnected as ending:
            if ending.reason == "unreachable":
                raise
            hint = "; give each copy its own --name" * (ending.reason == "replaced")
            print(f"{self.name} is done: {ending}{hint}")

    async def _race(self, client: Client) -> None:
        played = 0
        while played != self.races:
            await take_seat(client, self.player, self._report, self.pace, races=1)
            played += 1
            _print_result(client.state)
            if self.records and client.state.result:
                await save_record(client, client.state.result.race, self.records)
        await client.leave()

    def _report(self, fault: Fault) -> None:
        output.note(fault_text(self.name, fault))


async def _narrate(client: Client) -> None:
    state = client.state
    announced, connected = 0, True
    while True:
        if state.race != announced and state.current and not state.over:
            announced = state.race
            print(f"Race {announced}: commitment {harmless(state.current.commitment)}", flush=True)
        if state.connected != connected:
            connected = state.connected
            output.note("Connected again." if connected else "The connection is down; retrying.")
        await client.changed()


def _print_result(state: RoomState) -> None:
    result = state.result
    if result and state.current:
        winner = f"{harmless(result.winner)} won" if result.winner else "nobody won"
        for standing in result.standings:
            if standing.name == state.name:
                own = describe(standing, state.current.rules.level.safe_cells)
                print(f"Race {result.race}: {own}; {winner}", flush=True)
