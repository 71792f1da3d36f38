"""Seat the bots that a command was given, and keep what comes of their races."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path

import trio

from arena.cli import output
from arena.client.client import Client
from arena.client.dial import Disconnected
from arena.client.entry import join_room
from arena.client.groups import lone_errors
from arena.client.seat import take_seat
from arena.game.errors import BadInput
from arena.game.record import record_json
from arena.game.rules import SEATS
from arena.game.text import harmless, harmless_lines
from arena.players.launch import player_for
from arena.players.player import Allowance, Fault, Player
from arena.players.spec import BotSpec
from arena.protocol.errors import Refused


@asynccontextmanager
async def seated_bots(
    address: str,
    bots: Sequence[BotSpec],
    allowance: Allowance,
    pace: float,
    report: Callable[[str], None],
) -> AsyncIterator[None]:
    """The bots sit in the room at `address`, and play every race, for the length of the block.

    `report` is given the text of any fault.
    """

    async def sit(bot: BotSpec, player: Player, task_status: trio.TaskStatus[None]) -> None:
        async with join_room(address, bot.name, bot=True) as client:
            task_status.started()
            with suppress(Disconnected):  # The host may remove a bot, and sees a lost server.
                try:
                    await take_seat(client, player, lambda f: report(fault_text(bot.name, f)), pace)
                finally:
                    with trio.move_on_after(1, shield=True), suppress(Refused):
                        await client.leave()  # Or its board would hold up the others' race.

    if len(bots) > SEATS:
        raise BadInput(f"a room seats {SEATS}, not {len(bots)}; a tournament takes any number")
    with lone_errors(), ExitStack() as stack:
        async with trio.open_nursery() as nursery:
            for bot in bots:
                player = player_for(bot, allowance)
                stack.callback(player.stop)
                await trio.to_thread.run_sync(player.start, abandon_on_cancel=True)
                await nursery.start(sit, bot, player)
            yield
            nursery.cancel_scope.cancel()


async def save_record(client: Client, race: int, directory: Path) -> None:
    text = record_json(await client.record(race)).decode()
    code = "".join(filter(str.isalnum, client.state.code))  # A server must not choose the path.
    output.write_text(directory / f"{code}-{race}.json", text)


def fault_text(name: str, fault: Fault) -> str:
    said = harmless_lines(fault.stderr).splitlines()[-6:]
    heading = f"{name} resigns this race: {fault.outcome}, {harmless(fault.reason, 500)}"
    return "\n  | ".join([heading, *said])
