"""A room's pages in turn: the waiting room, a race and its standings, round and round."""

from contextlib import suppress

import trio

from arena.client import Client
from arena.game import Role, Status
from arena.protocol import Refused
from arena.terminal.cancelling import unless
from arena.terminal.context import Context
from arena.terminal.dialogs.help import help_once
from arena.terminal.drawing.text import sentence
from arena.terminal.game.own_board import REPLAY
from arena.terminal.game.stay import Stay
from arena.terminal.rooms import host_menu, standings, waiting
from arena.terminal.rooms.race import Departure, RacePage, watch_race
from arena.terminal.rooms.rules import edit_rules


class RoomPages:
    """Shows a room. A `private` one is on the player's own server, with only bots in it."""

    def __init__(self, context: Context, client: Client, *, private: bool = False) -> None:
        self._stay = Stay(context, client)
        self._window = context.window
        self._client = client
        self._state = client.state
        self._private = private
        self._page: RacePage | None = None
        self._missed = client.state.race if client.state.over else None

    async def run(self) -> Departure:
        """Stay until the player leaves. Raises `Disconnected` if the seat is lost."""
        async with self._stay.followed():
            while not (departure := await self._round()):
                pass
            if self._private and not self._state.over and self._state.status is not Status.PLAYING:
                with suppress(Refused):  # The bots may just have finished.
                    await self._client.end()  # The room is about to go, so get its record now.
        return departure

    async def _round(self) -> Departure | None:
        """Show one race and what follows it, until the player leaves or the next race starts."""
        state, race = self._state, self._state.race
        boardless = state.status is None
        self._page = None if boardless else RacePage(self._stay, private=self._private)
        # A seat that was freed during a long absence comes back without its board.
        async with unless(
            self._window, lambda: state.race != race or boardless != (state.status is None)
        ):
            if state.current and race != self._missed:
                racing = self._page.run() if self._page else watch_race(self._window, self._client)
                if departure := await racing:
                    return departure
                await self._show_standings()
            return await self._wait()
        return None

    async def _show_standings(self) -> None:
        figures = self._page.figures() if self._page and self._state.over else ""
        dialog = standings.Standings(self._stay, figures)
        while (key := await dialog.ask(self._window)) not in (None, standings.WAITING_ROOM):
            try:
                match key:
                    case standings.BOARD if self._page:
                        await self._page.review()
                    case REPLAY.key:
                        await self._stay.replay()
                    case standings.POINTS:
                        await standings.PointsDialog(self._stay).ask(self._window)
                    case standings.AGAIN:
                        await self._start()
            except Refused as refusal:
                dialog.error = sentence(refusal)

    async def _wait(self) -> Departure:
        if self._state.role is Role.RACER:  # Here, so that reading it cannot cost a seat or a race.
            await help_once(self._window, self._stay.profile)
        dialog = waiting.WaitingRoom(self._stay, private=self._private)
        while key := await dialog.ask(self._window):
            try:
                match key:
                    case waiting.START:
                        await self._start()
                    case waiting.RULES:
                        await edit_rules(self._window, self._client)
                    case standings.POINTS:
                        await standings.PointsDialog(self._stay).ask(self._window)
                    case waiting.STANDINGS:
                        await self._show_standings()
                    case waiting.GIVE_UP:
                        return Departure.LEFT
                    case _:
                        await host_menu.use_power(key, self._window, self._client)
            except Refused as refusal:
                dialog.error = sentence(refusal)
        return Departure.STEPPED_OUT

    async def _start(self) -> None:
        await self._client.start()
        await trio.sleep_forever()  # The new race ends this round; a key typed ahead is for it.
