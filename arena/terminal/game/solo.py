"""Play alone, in one room that is kept from game to game and from run to run."""

from contextlib import AsyncExitStack
from typing import Any

from msgspec.structs import replace

from arena.client import Client, join_room, solo_game
from arena.game import BadInput, Status, parse_level
from arena.protocol import Code, Refused
from arena.storage import FORMAT, JsonFile
from arena.terminal.context import Context
from arena.terminal.drawing.key_bar import Shortcut
from arena.terminal.drawing.sheet import Sheet
from arena.terminal.drawing.style import BAD, GOOD, PLAIN, QUIET
from arena.terminal.drawing.text import Line
from arena.terminal.game.hints import HINT, WHY
from arena.terminal.game.own_board import ASSIST, REPLAY, WAYS_OUT, OwnBoard
from arena.terminal.game.stay import Stay
from arena.terminal.player_profile import Assist, SoloSeat, solo_rules


class SoloGames:
    """Solo games. It connects only while a board is shown, so the menu stops the clock.

    `record_files` is for a shared server, whose games would otherwise not be kept on this machine.
    """

    def __init__(
        self, context: Context, server: str, seat: JsonFile[SoloSeat], *, record_files: bool
    ) -> None:
        self._context = context
        self._profile = context.profile
        self._server = server
        self._record_files = record_files
        self._seat = seat

    async def play(self, *, resume: bool) -> None:
        level = self._profile.settings.level
        async with AsyncExitStack() as stack:
            client = await self._return_to_seat(stack)
            if client is None and resume:
                self._seat.change(lambda _: SoloSeat(FORMAT))
                raise BadInput("the server no longer has that game; start a new one")
            if client is None:
                entering = solo_game(self._server, self._profile.name, self._rules(level))
                client = await stack.enter_async_context(entering)
                self._keep_new_game(client, level)
            elif not resume:
                await self._deal(client, level)
            else:
                level = self._seat.value.unfinished or level
            clicks = self._seat.value.clicks if resume else 0
            async with Stay(
                self._context, client, record_files=self._record_files
            ).followed() as stay:
                while await _SoloGame(stay, self._seat, level, clicks).play():
                    await self._deal(client, level)
                    clicks = 0

    async def _return_to_seat(self, stack: AsyncExitStack) -> Client | None:
        seat = self._seat.value
        if not seat.code:
            return None
        entering = join_room(f"{self._server}/{seat.code}", self._profile.name, token=seat.token)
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
            self._profile.note_game(before.rules, won=False)
        self._keep_new_game(client, level)

    def _keep_new_game(self, client: Client, level: str) -> None:
        self._seat.change(lambda _: SoloSeat(FORMAT, client.state.code, client.state.token, level))

    def _rules(self, level: str) -> dict[str, Any]:
        settings = self._profile.settings
        return solo_rules(level, settings.safe_start, settings.no_guess)


class _SoloGame(OwnBoard):
    def __init__(
        self, stay: Stay, seat: JsonFile[SoloSeat], level: str, clicks: int | None
    ) -> None:
        super().__init__(stay, clicks, assists=True)
        self._seat = seat
        # Two levels may share a size, and the player knows it by the name that they chose.
        self._title = level if parse_level(level) == self._level else self._level.name
        self._verdict: Line = []
        self._summary = ""

    async def play(self) -> bool:
        """Play until a key ends the page, and return whether the player wants another game."""
        # No count is stored during play, so a kill leaves none instead of one that is too low.
        self._seat.change(lambda seat: replace(seat, clicks=None))
        try:
            async with self._in_play(self._keep_score):
                while (key := await self._key()) not in (None, "r", "face", "enter"):
                    self._take_help(key)
            return key is not None
        finally:
            self._seat.change(lambda seat: replace(seat, clicks=self._clicks))

    def _take_help(self, key: str | None) -> None:
        if key == ASSIST.key:
            self._profile.set(assist=self._assist.next)
        elif key == HINT.key and self._state.can_move:
            self._hints.next()
        elif key == WHY.key and self._state.can_move:
            self._hints.why(self._viewport.cursor)

    async def _keep_score(self) -> None:
        state = self._state
        await self._window.until(lambda: state.over or self._is_helped())
        if not state.over:
            self._seat.change(lambda seat: replace(seat, assisted=True))
            await self._window.until(lambda: state.over)
        assert state.result
        standing = state.result.standings[0]
        if standing.seconds is None:
            ending = "You hit a mine" if standing.status is Status.EXPLODED else "The game ended"
            opened = f"{standing.opened} of {self._level.safe_cells}"
            self._verdict = [(f"{ending}, with {opened} safe cells open.", BAD)]
        else:
            self._verdict = [(self._score(standing.seconds), GOOD)]
        games = self._profile.note_game(self._rules, won=standing.seconds is not None)
        seconds = state.clock(0) if standing.seconds is None else standing.seconds
        self._summary = f"{self._figures(seconds)} Won {games.won} of {games.played}.".lstrip()
        self._seat.change(lambda seat: replace(seat, unfinished=None))
        self._window.refresh()

    def _is_helped(self) -> bool:
        is_assisted = self._assist is not Assist.OFF and bool(self._state.revealed)
        return is_assisted or self._hints.were_given

    def _score(self, seconds: float) -> str:
        assisted = self._seat.value.assisted
        before = self._profile.note_time(self._rules, seconds, assisted=assisted)
        kind = "assisted time" if assisted else "time"
        if seconds < before:
            return f"Cleared in {seconds:.2f} s. A new best {kind}!"
        return f"Cleared in {seconds:.2f} s. Your best {kind} is {before:.2f} s."

    def _paint(self, sheet: Sheet) -> None:
        lines: list[Line]
        if self._state.status is not Status.PLAYING:
            lines = [self._verdict, [(f"{self._summary} Another game?", PLAIN)]]
            keys = [Shortcut("Enter", "new game"), REPLAY]
        else:
            lines = [[(self._advice(), QUIET)]]
            marking = self._assist.marks_cells
            keys = [Shortcut("Tab", "safest") if marking else Shortcut("r", "restart")]
            keys.append(ASSIST)
        keys += [WAYS_OUT[0], Shortcut("Esc", "close")] if self._hints.shown else WAYS_OUT
        assist = "" if self._assist is Assist.OFF else f", assist: {self._assist}"
        self._paint_with(sheet, self._title + assist, lines, keys)

    def _advice(self) -> str:
        if not self._state.revealed:
            return "Open any cell: the first is always safe."
        if self._hints.is_waiting:
            return "Looking for a proof…"
        helped = "This game has had a hint, so it counts as assisted." * self._hints.were_given
        return self._advisor.summary(self._viewport.cursor) or helped
