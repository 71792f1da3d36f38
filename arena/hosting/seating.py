"""Seat the bots that a command was given, in its own room or in someone else's."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import trio

from arena.client import (
    Client,
    Disconnected,
    RoomState,
    alongside,
    describe_result,
    file_stem,
    join_room,
    take_seat,
)
from arena.game import Allowance, Record, Role, harmless, harmless_lines, record_json
from arena.players import BotSpec, Fault, Player, player_for
from arena.protocol import Code, Refused
from arena.storage import replace_text


@asynccontextmanager
async def seated_bots(
    address: str,
    bots: Sequence[BotSpec],
    allowance: Allowance,
    pace: float | None,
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

    with ExitStack() as stack:
        async with alongside() as nursery:
            for bot in bots:
                # Loading a bundled bot may compile the engine, and the room must go on meanwhile.
                player = await trio.to_thread.run_sync(
                    player_for, bot, allowance, abandon_on_cancel=True
                )
                stack.callback(player.stop)
                await trio.to_thread.run_sync(player.start, abandon_on_cancel=True)
                try:
                    await nursery.start(sit, bot, player)
                except Refused as refusal:
                    if refusal.code not in (Code.LOCKED, Code.BANNED, Code.NAME_TAKEN):
                        raise
                    report(f"{bot.name} cannot take a seat: {refusal}")
            yield


@dataclass(kw_only=True)
class Guest:
    """A bot that joins a room, and plays `races` races there. None means all that come.

    `say` is told of its seat and its races, and `note` of any trouble.
    """

    name: str
    player: Player
    pace: float
    races: int | None
    records: Path | None
    say: Callable[[str], None]
    note: Callable[[str], None]

    async def visit(self, address: str, password: str | None) -> None:
        """Play the races. Raises `Disconnected` if the server ends the visit, or is lost."""
        async with (
            join_room(address, self.name, password=password, bot=True, remember=True) as client,
            alongside(partial(self._announce, client), partial(note_outages, client, self.note)),
        ):
            await take_seat(
                client,
                self.player,
                lambda fault: self.note(fault_text(self.name, fault)),
                pace=self.pace,
                races=self.races,
                after_race=partial(self._after_race, client),
            )
            await client.leave()

    async def _announce(self, client: Client) -> None:
        state, announced = client.state, 0
        seat = "has a seat" if state.role is Role.RACER else "waits for a seat"
        self.say(f"{harmless(state.name)} {seat} in {harmless(client.address)}")
        while True:
            if state.race != announced and state.current and not state.over:
                announced = state.race
                self.say(f"Race {announced}: commitment {harmless(state.current.commitment)}")
            await client.changed()

    async def _after_race(self, client: Client) -> None:
        state, result = client.state, client.state.result
        if not (result and state.current):
            return
        winner = f"{harmless(result.winner)} won" if result.winner else "nobody won"
        for standing in result.standings:
            if standing.name == state.name:
                own = describe_result(standing, state.current.rules.level.safe_cells)
                self.say(f"Race {result.race}: {own}; {winner}")
        if self.records:
            save_record(await client.record(result.race), state, self.records)


async def note_outages(client: Client, note: Callable[[str], None]) -> None:
    while True:
        await client.wait_until(lambda state: not state.connected)
        note("The connection is down; retrying.")
        await client.wait_until(lambda state: state.connected)
        note("Connected again.")


def save_record(record: Record, state: RoomState, directory: Path) -> None:
    path = directory / f"{file_stem(state)}-{record.race}.json"
    replace_text(path, record_json(record).decode())


def fault_text(name: str, fault: Fault) -> str:
    said = harmless_lines(fault.stderr).splitlines()[-6:]
    heading = f"{name} resigns this race: {fault.outcome}, {harmless(fault.reason, 500)}"
    return "\n  | ".join([heading, *said])
