"""A stay in a room: the waiting room, a race and its standings, round and round."""

import trio

from arena.client import Client
from arena.game import Role
from arena.protocol import Refused
from arena.terminal.dialogs.help import help_once
from arena.terminal.drawing.text import sentence
from arena.terminal.memory import Profile
from arena.terminal.rooms import standings, waiting
from arena.terminal.rooms.race import Parting, RacePage, watch_race
from arena.terminal.rooms.records import Records
from arena.terminal.rooms.rules import edit_rules
from arena.terminal.tasks import alongside, following, unless
from arena.terminal.window import Window

_FAREWELL_SECONDS = 2


class Visit:
    """`private` is a room on a server of the player's own, which nobody else is invited to."""

    def __init__(
        self, window: Window, client: Client, profile: Profile, *, private: bool = False
    ) -> None:
        self._window = window
        self._client = client
        self._state = client.state
        self._profile = profile
        self._private = private
        self._records = Records(window, client)
        self._page: RacePage | None = None
        self._missed = client.state.race if client.state.over else None

    async def run(self) -> Parting:
        """Raises `Disconnected` if the seat is lost."""
        async with following(self._window, self._client), alongside(self._records.run):
            while not (parting := await self._round()):
                pass
            with trio.move_on_after(_FAREWELL_SECONDS):
                await self._window.until(lambda: self._records.up_to_date)
        return parting

    async def _round(self) -> Parting | None:
        """Until the player leaves, or the next race takes the screen from whatever is on it."""
        state, race = self._state, self._state.race
        boardless, self._page = state.status is None, None
        if not boardless:
            self._page = RacePage(self._window, self._client, self._profile, private=self._private)
        # A seat that was freed during a long absence comes back without its board.
        async with unless(
            self._window, lambda: state.race != race or boardless != (state.status is None)
        ):
            if state.current and race != self._missed:
                racing = self._page.run() if self._page else watch_race(self._window, state)
                if parting := await racing:
                    return parting
                await self._show_standings()
            return await self._wait()
        return None

    async def _show_standings(self) -> None:
        figures = self._page.figures() if self._page and self._state.over else ""
        dialog = standings.Standings(self._state, self._records, figures, self._window.size[0])
        while (key := await dialog.ask(self._window)) not in (None, standings.WAITING_ROOM):
            if key == standings.BOARD and self._page:
                await self._page.review()
                continue
            try:
                await self._start()
            except Refused as refusal:
                dialog.error = sentence(refusal)

    async def _wait(self) -> Parting:
        if self._state.role is Role.RACER:  # Here, so that reading it cannot cost a seat or a race.
            await help_once(self._window, self._profile)
        dialog = waiting.WaitingRoom(self._window, self._client, private=self._private)
        while key := await dialog.ask(self._window):
            try:
                match key:
                    case waiting.START:
                        await self._start()
                    case waiting.RULES:
                        await edit_rules(self._window, self._client)
                    case waiting.REMOVE:
                        await waiting.remove_member(self._window, self._client)
                    case waiting.STANDINGS:
                        await self._show_standings()
                    case waiting.GIVE_UP:
                        return Parting.LEFT
            except Refused as refusal:
                dialog.error = sentence(refusal)
        return Parting.STEPPED_OUT

    async def _start(self) -> None:
        await self._client.start()
        await trio.sleep_forever()  # The new race ends this round; a key typed ahead is for it.
