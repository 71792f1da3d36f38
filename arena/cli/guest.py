"""One bot in someone else's room, with a line for each thing that happens to it."""

import trio

from arena.cli import output
from arena.cli.scoreboard import describe
from arena.cli.seating import fault_text
from arena.client.client import Client
from arena.client.dial import Disconnected
from arena.client.entry import join_room
from arena.client.seat import take_seat
from arena.game.status import Role
from arena.game.text import harmless
from arena.players.player import Player


async def visit(
    address: str, name: str, password: str | None, player: Player, pace: float, races: int | None
) -> None:
    try:
        async with (
            join_room(address, name, password=password, bot=True, remember=True) as client,
            trio.open_nursery() as nursery,
        ):
            seated = client.state.role is Role.RACER
            print(
                f"{name} {'has a seat' if seated else 'waits for a seat'} in {address}", flush=True
            )
            nursery.start_soon(_narrate, client)
            await take_seat(client, player, lambda f: output.note(fault_text(name, f)), pace, races)
            await client.leave()
    except Disconnected as ending:
        if ending.reason == "unreachable":
            raise
        hint = "; give each copy its own --name" * (ending.reason == "replaced")
        print(f"{name} is done: {ending}{hint}")


async def _narrate(client: Client) -> None:
    state = client.state
    told, connected = state.result, True
    while True:
        await client.changed()
        if state.result != told and state.result and state.current:
            told = state.result
            winner = f"{harmless(told.winner)} won" if told.winner else "nobody won"
            for standing in told.standings:
                if standing.name == state.name:
                    own = describe(standing, state.current.rules.level.safe_cells)
                    print(f"Race {told.race}: {own}; {winner}", flush=True)
        if state.connected != connected:
            connected = state.connected
            output.note("Connected again." if connected else "The connection is down; retrying.")
