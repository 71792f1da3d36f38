"""Put a bot in a seat: it thinks in a thread, while the connection stays alive."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from math import ceil

import trio

from arena.client.client import Client
from arena.client.state import RoomState
from arena.game import CLOSED, PERSONS_PACE, Cell, Role
from arena.players import Fault, InProcess, Player, ask
from arena.protocol import Code, Refused

_REQUESTS_PER_SECOND = 20  # The most that a paced bot sends; a faster pace opens more at once.


async def play(
    client: Client, bot: Callable[..., object], *, pace: float = 0, races: int | None = None
) -> None:
    """Let `bot`, a function or a class, play `races` boards in this seat, or all that come.

    `pace` is opens a second; 0 is flat out. An exception in the bot comes out of this call.
    """

    def give_up(fault: Fault) -> None:
        raise fault.__cause__ or ValueError(fault.reason)

    await take_seat(client, InProcess(bot), give_up, pace, races)


async def take_seat(
    client: Client,
    player: Player,
    on_fault: Callable[[Fault], None],
    pace: float | None = 0,
    races: int | None = None,
    after_race: Callable[[], Awaitable[None]] | None = None,
) -> None:
    """Play as `play` does, except that a bot that breaks resigns, and `on_fault` is told why.

    With no `pace`, it has a person's in a race against people, and otherwise plays flat out.
    """
    state = client.state
    # A race can end before its racer has had a turn, and it still counts as one of `races`.
    last = state.race if state.over and state.attended == state.race else state.race - 1
    played = 0
    while played != races:
        while not (state.race > last and state.status and (state.can_move or state.over)):
            await client.changed()
        last = state.attended = state.race
        try:
            await _Turns(client, _fair_pace(state) if pace is None else pace).play(player, on_fault)
        except Refused as refusal:
            if refusal.code not in (Code.STALE, Code.NOT_RACING):  # Those mean the race ended.
                raise
        while state.race == last and not state.over:
            await client.changed()
        played += 1
        if after_race:
            await after_race()


def _fair_pace(state: RoomState) -> float:
    people = (member for member in state.members if member.role is Role.RACER and not member.bot)
    return PERSONS_PACE if any(people) else 0


class _Turns:
    """One board, from the start cell to the last move."""

    def __init__(self, client: Client, pace: float) -> None:
        self._client = client
        self._state = client.state
        self._race = client.state.race
        self._pace = pace
        self._due = trio.current_time()

    @property
    def _in_play(self) -> bool:
        return self._state.race == self._race and self._state.can_move

    async def play(self, player: Player, on_fault: Callable[[Fault], None]) -> None:
        state = self._state
        if not state.revealed and (view := state.view):
            await self._open([view.start or (view.width // 2, view.height // 2)])
        turn = told = 0
        while self._in_play and (view := state.view):
            turn += 1
            view = replace(view, turn=turn, opened=state.revealed[told:])
            told = len(state.revealed)
            try:
                cells = await trio.to_thread.run_sync(ask, player, view, abandon_on_cancel=True)
            except Fault as fault:
                on_fault(fault)
                cells = []
            if cells:
                await self._open(cells)
            elif self._in_play:
                await self._client.resign()

    async def _open(self, cells: list[Cell]) -> None:
        size = ceil(self._pace / _REQUESTS_PER_SECOND) if self._pace else len(cells)
        while self._in_play:
            cells = [(x, y) for x, y in cells if self._state.rows[y][x] == CLOSED]
            if not cells:
                return
            batch = cells[:size]
            if self._pace:
                self._due = max(self._due + len(batch) / self._pace, trio.current_time())
                await trio.sleep_until(self._due)
            if self._in_play:
                await self._send(batch)

    async def _send(self, cells: list[Cell]) -> None:
        try:
            await self._client.open(cells)
        except Refused as refusal:
            if refusal.code not in (Code.RATE_LIMITED, Code.SERVER_ERROR):
                raise
            await trio.sleep(1)  # Nothing changed, and the caller sends the same cells again.
