"""Seat the bots that a command was given, and keep what comes of their races."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path

import trio

from arena.client import Client, Disconnected, join_room, take_seat
from arena.game import (
    DEFAULT_SEATS,
    Allowance,
    BadInput,
    harmless,
    harmless_lines,
    lone_errors,
    record_json,
)
from arena.players import BotSpec, Fault, Player, player_for
from arena.protocol import Refused
from arena.storage import write_text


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

    if len(bots) > DEFAULT_SEATS:
        raise BadInput(
            f"a room seats {DEFAULT_SEATS}, not {len(bots)}; a tournament takes any number"
        )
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
    write_text(directory / f"{code}-{race}.json", text)


def fault_text(name: str, fault: Fault) -> str:
    said = harmless_lines(fault.stderr).splitlines()[-6:]
    heading = f"{name} resigns this race: {fault.outcome}, {harmless(fault.reason, 500)}"
    return "\n  | ".join([heading, *said])
