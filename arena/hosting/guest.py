"""One bot in someone else's room."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import trio

from arena.client import Client, Disconnected, RoomState, join_room, take_seat
from arena.hosting.seating import fault_text, save_record
from arena.players import Fault, Player


class GuestDisplay(Protocol):
    """Tells a bot's owner what happens to it."""

    async def follow(self, client: Client) -> None:
        """Show the seat and its races until cancelled."""

    def race_ended(self, state: RoomState) -> None: ...

    def note(self, text: str) -> None: ...


@dataclass
class Guest:
    """A bot that joins a room, and plays `races` races there. None means all that come."""

    name: str
    player: Player
    pace: float
    races: int | None
    records: Path | None

    async def visit(
        self, address: str, password: str | None, display: GuestDisplay
    ) -> Disconnected | None:
        """Return how the server ended the visit, if it did. Raises if it cannot be reached."""

        def report(fault: Fault) -> None:
            display.note(fault_text(self.name, fault))

        async def after_race() -> None:
            display.race_ended(client.state)
            if self.records and client.state.result:
                record = await client.record(client.state.result.race)
                save_record(record, client.state, self.records)

        entry = join_room(address, self.name, password=password, bot=True, remember=True)
        try:
            async with entry as client, trio.open_nursery() as nursery:
                nursery.start_soon(display.follow, client)
                await take_seat(
                    client,
                    self.player,
                    report,
                    pace=self.pace,
                    races=self.races,
                    after_race=after_race,
                )
                await client.leave()
                nursery.cancel_scope.cancel()
        except Disconnected as ending:
            if ending.reason == "unreachable":
                raise
            return ending
        return None
