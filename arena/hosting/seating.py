"""Seat the bots that a command was given, and keep what comes of their races."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path

import trio

from arena.client import Disconnected, RoomState, file_stem, join_room, take_seat
from arena.game import Allowance, Record, harmless, harmless_lines, lone_errors, record_json
from arena.players import BotSpec, Fault, Player, player_for
from arena.protocol import Code, Refused
from arena.storage import replace_text


@asynccontextmanager
async def seated_bots(
    address: str,
    bots: Sequence[BotSpec],
    allowance: Allowance,
    pace: float,
    report: Callable[[str], None],
    *,
    password: str | None = None,
    remember: bool = False,
) -> AsyncIterator[None]:
    """Keep `bots` in the room at `address`, playing every race, for the length of the block.

    `report` is given the text of any fault. The bots keep their seats afterwards, and `password`
    or `remember` lets a later call return to them.
    """

    async def sit(bot: BotSpec, player: Player, task_status: trio.TaskStatus[None]) -> None:
        entry = join_room(address, bot.name, password=password, bot=True, remember=remember)
        async with entry as client:
            task_status.started()
            with suppress(Disconnected):  # The host may remove a bot, and notices a lost server.
                await take_seat(client, player, lambda f: report(fault_text(bot.name, f)), pace)

    with lone_errors(), ExitStack() as stack:
        async with trio.open_nursery() as nursery:
            for bot in bots:
                player = player_for(bot, allowance)
                stack.callback(player.stop)
                await trio.to_thread.run_sync(player.start, abandon_on_cancel=True)
                try:
                    await nursery.start(sit, bot, player)
                except Refused as refusal:
                    if refusal.code not in (Code.LOCKED, Code.BANNED, Code.NAME_TAKEN):
                        raise
                    report(f"{bot.name} cannot take a seat: {refusal}")
            yield
            nursery.cancel_scope.cancel()


def save_record(record: Record, state: RoomState, directory: Path) -> None:
    path = directory / f"{file_stem(state)}-{record.race}.json"
    replace_text(path, record_json(record).decode())


def fault_text(name: str, fault: Fault) -> str:
    said = harmless_lines(fault.stderr).splitlines()[-6:]
    heading = f"{name} resigns this race: {fault.outcome}, {harmless(fault.reason, 500)}"
    return "\n  | ".join([heading, *said])
