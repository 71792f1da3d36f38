"""What a program can do in the room that it has entered."""

from collections.abc import Callable, Iterable
from typing import Any

from arena.client.invitations import Invitation, invitation
from arena.client.reconnecting import ReconnectingSeat
from arena.client.state import RoomState
from arena.game import Cell, Mark, Proof, Record, Status, name_key
from arena.protocol import AnalysisReply, ProofReply, RecordReply, requests


class Client:
    """A seat in a room. A dropped connection heals by itself, and requests wait for it.

    A request raises `Refused` if the server says no, and `Disconnected` once the seat is lost.
    """

    def __init__(self, seat: ReconnectingSeat) -> None:
        self._seat = seat

    @property
    def state(self) -> RoomState:
        """All that the server has said of the room and of this seat's board."""
        return self._seat.state

    @property
    def address(self) -> str:
        """The room's address, for others to join."""
        return f"{self._seat.server}/{self.state.code}"

    @property
    def invitation(self) -> Invitation:
        """The room's addresses as guests on other machines can use them."""
        return invitation(self._seat.server, self.state.on_network, self.state.code)

    async def changed(self) -> None:
        """Wait for the next message, or for the connection to drop or return."""
        await self._seat.changed()

    async def wait_until(self, condition: Callable[[RoomState], object]) -> None:
        while not condition(self.state):
            await self.changed()

    async def configure(self, **rules: Any) -> None:
        """Change some of the rules, as host. During a race only `locked` can be changed."""
        await self._seat.ask(requests.Configure(rules))
        await self._catch_up()

    async def start(self) -> None:
        """Start a race as host, or a new game in solo."""
        before = self.state.race
        await self._seat.ask(requests.Start(), lambda: self.state.race > before)
        await self.wait_until(lambda state: state.race > before)

    async def end(self) -> None:
        """End the running race, as host. Boards that are still in play are `unfinished`."""
        race = self.state.race

        def has_ended() -> bool:
            return self.state.over or self.state.race > race

        await self._seat.ask(requests.End(race), has_ended)
        await self.wait_until(lambda _: has_ended())

    async def kick(self, name: str, *, ban: bool = False) -> None:
        """Remove a member, as host. With `ban`, that name cannot enter the room again."""

        def is_gone() -> bool:
            names = [member.name for member in self.state.members]
            names += [row.name for row in self.state.table if ban]
            return name_key(name) not in map(name_key, names)

        await self._seat.ask(requests.Kick(name, ban), is_gone)
        await self._catch_up()

    async def unban(self, name: str) -> None:
        """Let a name in `state.banned` enter again, as host. It starts from zero points."""
        await self._seat.ask(requests.Unban(name), lambda: name_key(name) not in self.state.banned)
        await self._catch_up()

    async def open(self, cells: Iterable[Cell]) -> Status | None:
        """Open `cells` in order, up to the first mine, and return the board's status."""
        race, cells, most = self.state.race, list(cells), self._seat.link.limits.cells
        for first in range(0, len(cells), most):
            await self._move(requests.Open(race, cells[first : first + most]))
            if self.state.status is not Status.PLAYING:
                break
        return self.state.status

    async def mark(self, cell: Cell, mark: str) -> None:
        """Put `flag`, `question` or `none` on a closed cell."""
        await self._move(requests.SetMark(self.state.race, cell, Mark(mark)))

    async def resign(self) -> None:
        await self._move(requests.Resign(self.state.race))

    async def analyze(self) -> AnalysisReply:
        """Fetch the server's analysis of a solo game as it stands."""
        reply = await self._seat.ask(requests.Analyze())
        assert isinstance(reply, AnalysisReply)
        return reply

    async def explain(self, cell: Cell | None = None) -> Proof | None:
        """Fetch the easiest proof of `cell`, or of any safe cell, in a solo game as it stands."""
        reply = await self._seat.ask(requests.Explain(cell))
        assert isinstance(reply, ProofReply)
        return reply.proof

    async def record(self, race: int) -> Record:
        """Fetch the record of one of this room's finished races."""
        reply = await self._seat.ask(requests.GetRecord(race))
        assert isinstance(reply, RecordReply)
        return reply.record

    async def leave(self) -> None:
        """Give up the seat. Merely ending the `async with` keeps it for a return."""
        await self._seat.ask(requests.Leave())

    async def _catch_up(self) -> None:
        """Wait for the pushes that the last request caused. A ping's reply follows them."""
        await self._seat.ask(requests.Ping())

    async def _move(self, move: requests.Open | requests.SetMark | requests.Resign) -> None:
        await self._seat.ask(move, lambda: self.state.race != move.race or not self.state.can_move)
