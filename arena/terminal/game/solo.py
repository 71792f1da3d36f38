"""Play alone, in one room that is kept from game to game and from run to run."""

from contextlib import AsyncExitStack
from typing import Any

from msgspec.structs import replace

from arena.client import Client, join_room, solo_game
from arena.game import BadInput, Status, parse_level
from arena.protocol import Code, Refused
from arena.storage import FORMAT, JsonFile
from arena.terminal.drawing.key_bar import Hint
from arena.terminal.drawing.sheet import Sheet
from arena.terminal.drawing.style import BAD, GOOD, PLAIN, QUIET
from arena.terminal.drawing.text import Line
from arena.terminal.game.figures import figures
from arena.terminal.game.own_board import OwnBoard
from arena.terminal.game.records import REPLAY, Records
from arena.terminal.memory import Assist, Profile, SoloSeat, solo_rules
from arena.terminal.services import Services
from arena.terminal.tasks import alongside, following
from arena.terminal.window import LEAVING, Window

_WAYS_OUT = [Hint("?", "help"), Hint("Esc", "menu")]


class SoloGames:
    """Solo games. It connects only while a board is shown, so the menu stops the clock."""

    def __init__(
        self,
        window: Window,
        profile: Profile,
        services: Services,
        server: str,
        seat: JsonFile[SoloSeat],
    ) -> None:
        self.window = window
        self.profile = profile
        self.seat = seat
        self._services = services
        self._server = server

    async def play(self, *, resume: bool) -> None:
        level = self.profile.settings.level
        async with AsyncExitStack() as stack:
            client = await self._return_to_seat(stack)
            if client is None and resume:
                self.seat.change(lambda _: SoloSeat(FORMAT))
                raise BadInput("the server no longer has that game; start a new one")
            if client is None:
                entering = solo_game(self._server, self.profile.name, self._rules(level))
                client = await stack.enter_async_context(entering)
                self._keep_new_game(client, level)
            elif not resume:
                await self._deal(client, level)
            else:
                level = self.seat.value.unfinished or level
            clicks = self.seat.value.clicks if resume else 0
            records = Records(self.window, client, self._services, as_files=False)
            async with following(self.window, client), records.kept():
                while await _Game(self, client, records, level, clicks).play():
                    await self._deal(client, level)
                    clicks = 0

    async def _return_to_seat(self, stack: AsyncExitStack) -> Client | None:
        seat = self.seat.value
        if not seat.code:
            return None
        entering = join_room(f"{self._server}/{seat.code}", self.profile.name, token=seat.token)
        try:
            return await stack.enter_async_context(entering)
        except Refused as refusal:
            if refusal.code not in (Code.NO_ROOM, Code.NO_WATCHING):
                raise
            return None

    async def _deal(self, client: Client, level: str) -> None:
        state, before = client.state, client.state.current
        given_up = state.status is Status.PLAYING and state.clock(0) is not None
        await client.configure(**self._rules(level))
        await client.start()
        if before and given_up:
            self.profile.note_game(before.rules.level, won=False)
        self._keep_new_game(client, level)

    def _keep_new_game(self, client: Client, level: str) -> None:
        self.seat.change(lambda _: SoloSeat(FORMAT, client.state.code, client.state.token, level))

    def _rules(self, level: str) -> dict[str, Any]:
        settings = self.profile.settings
        return solo_rules(level, settings.safe_start, settings.no_guess)


class _Game:
    """One solo game. `clicks` counts those made in it earlier, and is None if that is unknown."""

    def __init__(
        self, solo: SoloGames, client: Client, records: Records, level: str, clicks: int | None
    ) -> None:
        self._window, self._profile, self._seat = solo.window, solo.profile, solo.seat
        self._state = client.state
        self._board = OwnBoard(solo.window, client, solo.profile)
        # Two levels may share a size, and the player knows it by the name that they chose.
        self._title = level if parse_level(level) == self._board.level else self._board.level.name
        self._records = records
        self._verdict: Line = []
        self._figures = ""
        self._earlier_clicks = clicks

    @property
    def _clicks(self) -> int | None:
        earlier = self._earlier_clicks
        return None if earlier is None else earlier + self._board.moves.clicks

    async def play(self) -> bool:
        """Play until a key ends the page, and return whether the player wants another game."""
        # No count is stored during play, so a kill leaves none instead of one that is too low.
        self._seat.change(lambda seat: replace(seat, clicks=None))
        try:
            return await self._take_keys()
        finally:
            self._seat.change(lambda seat: replace(seat, clicks=self._clicks))

    async def _take_keys(self) -> bool:
        board = self._board
        async with board.in_play(), alongside(self._keep_score):
            while True:
                key = await board.key(self._paint)
                if key in LEAVING:
                    await board.moves.flush()
                    return False
                if key in ("r", "face", "enter"):
                    return True
                if key == REPLAY.key:
                    await self._records.replay()
                elif key == "a":
                    self._profile.set(assist=board.assist.next)

    async def _keep_score(self) -> None:
        state, board = self._state, self._board
        await self._window.until(lambda: state.over or self._is_helped())
        if not state.over:
            self._seat.change(lambda seat: replace(seat, assisted=True))
            await self._window.until(lambda: state.over)
        assert state.result
        standing = state.result.standings[0]
        if standing.seconds is None:
            ending = "You hit a mine" if standing.status is Status.EXPLODED else "The game ended"
            opened = f"{standing.opened} of {board.level.safe_cells}"
            self._verdict = [(f"{ending}, with {opened} safe cells open.", BAD)]
        else:
            self._verdict = [(self._score(standing.seconds), GOOD)]
        games = self._profile.note_game(board.level, won=standing.seconds is not None)
        seconds = state.clock(0) if standing.seconds is None else standing.seconds
        measured = figures(state, seconds, self._clicks)
        self._figures = f"{measured} Won {games.won} of {games.played}.".lstrip()
        self._seat.change(lambda seat: replace(seat, unfinished=None))
        self._window.refresh()

    def _is_helped(self) -> bool:
        return self._board.assist is not Assist.OFF and bool(self._state.revealed)

    def _score(self, seconds: float) -> str:
        assisted = self._seat.value.assisted
        before = self._profile.note_time(self._board.level, seconds, assisted=assisted)
        kind = "assisted time" if assisted else "time"
        if seconds < before:
            return f"Cleared in {seconds:.2f} s. A new best {kind}!"
        return f"Cleared in {seconds:.2f} s. Your best {kind} is {before:.2f} s."

    def _paint(self, sheet: Sheet) -> None:
        board = self._board
        lines: list[Line]
        if self._state.status is not Status.PLAYING:
            lines = [self._verdict, [(f"{self._figures} Another game?", PLAIN)]]
            keys = [Hint("Enter", "new game"), REPLAY]
        else:
            first = "" if self._state.revealed else "Open any cell: the first is always safe."
            lines = [[(first or board.advisor.summary(board.viewport.cursor), QUIET)]]
            marking = board.assist.marks_cells
            keys = [Hint("Tab", "safest") if marking else Hint("r", "restart")]
            keys.append(Hint("a", f"assist: {board.assist}"))
        board.paint(sheet, self._title, lines, keys + _WAYS_OUT)
