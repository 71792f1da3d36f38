"""What a hosted room needs from whatever shows it to its host."""

from typing import Protocol

from arena.client import Client, RoomState
from arena.protocol import Result


class RoomDisplay(Protocol):
    """Shows a room to its host."""

    def invite(self, client: Client) -> None:
        """Say how others can join and watch."""

    def say(self, text: str) -> None: ...

    def note(self, text: str) -> None:
        """Say something that is not part of the races, such as a bot's fault."""

    def typed(self, line: str) -> None:
        """Take note that the terminal has just echoed `line` and a line break."""

    def show_table(self, state: RoomState) -> None: ...

    async def follow_race(self, client: Client) -> Result | None:
        """Show the running race until it is over. Return None if its result was missed."""
