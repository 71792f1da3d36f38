"""A race's page: your own board beside everyone's progress, or for a watcher just the progress."""

from enum import Enum, auto
from math import ceil

import trio

from arena.client import Client, RoomState
from arena.game import Phase, Role, Status
from arena.terminal.board.page import paint_message
from arena.terminal.cancelling import unless
from arena.terminal.drawing.key_bar import Shortcut, paint_keys
from arena.terminal.drawing.sheet import Rect, Sheet
from arena.terminal.drawing.style import BAD, GOOD, NOTICE, QUIET, STRONG
from arena.terminal.drawing.text import Line
from arena.terminal.game.header import clock_text
from arena.terminal.game.own_board import ASSIST_KEYS, REPLAY, WAYS_OUT, OwnBoard
from arena.terminal.game.stay import Stay
from arena.terminal.rooms.host_menu import HOST_MENU, offer_powers
from arena.terminal.rooms.progress import outcome, paint_progress
from arena.terminal.rooms.rules import in_brief
from arena.terminal.window import LEAVING, Window

_BLOCKED = "Assists are off: the server blocks them in a race."
_ENDINGS: dict[Status | None, Line] = {
    Status.CLEARED: [("You cleared the board!", GOOD)],
    Status.EXPLODED: [("You hit a mine, and are out.", BAD)],
    Status.RESIGNED: [("You resigned.", BAD)],
    Status.UNFINISHED: [("The race ended before you did.", BAD)],
}


class Departure(Enum):
    """How the player left a room."""

    STEPPED_OUT = auto()  # The seat is kept.
    LEFT = auto()
    REMATCH = auto()  # The player wants a new room with the same bots.


class RacePage(OwnBoard):
    """A racer's page. In a `private` room the rivals are bots, whom nobody need wait for."""

    def __init__(self, stay: Stay, *, private: bool) -> None:
        has_begun = stay.state.revealed or stay.state.marks
        super().__init__(stay, earlier_clicks=None if has_begun else 0)
        self._private = private
        self._cleared_at: float | None = None

    def figures(self) -> str:
        """Describe the player's own game in figures, once the race is over."""
        state = self._state
        assert state.result
        seconds = next((s.seconds for s in state.result.standings if s.name == state.name), None)
        return self._figures(seconds)

    async def run(self) -> Departure | None:
        """Play until the race is over, or the player leaves."""
        state = self._state
        async with (
            self._in_play(self._note_own_time),
            unless(self._window, lambda: state.over and not self._shows_ending),
        ):
            while key := await self._key():
                if key == "n" and self._private and state.status is not Status.PLAYING:
                    return Departure.REMATCH
                if key in ASSIST_KEYS:
                    self._moves.remark = _BLOCKED
                elif key == "x" and state.can_move:
                    await self._offer_to_resign("Resign this race?", "Resign", [], 30)
                elif key == HOST_MENU.key:
                    await offer_powers(self._window, self._stay.client)
            return Departure.STEPPED_OUT
        return None

    @property
    def _shows_ending(self) -> bool:
        return self._animation.running or self._stay.replaying

    async def review(self) -> None:
        """Look over the board of a finished race, with its mines."""
        while await self._key() not in (None, "enter"):
            pass

    async def _note_own_time(self) -> None:
        """Note when the player clears the board. The server's time comes only with the result."""
        if self._state.status is Status.PLAYING:
            await self._window.until(lambda: self._state.status is Status.CLEARED)
            self._cleared_at = self._state.clock(trio.current_time())
            self._window.refresh()

    def _ending(self) -> Line:
        if self._cleared_at is not None:
            return [(f"You cleared the board! Your time is {self._cleared_at:.1f} s.", GOOD)]
        return _ENDINGS.get(self._state.status, [])

    def _paint(self, sheet: Sheet) -> None:
        state = self._state
        assert state.current
        keys = [*_host_keys(state), *WAYS_OUT]
        lines: list[Line]
        if state.over:
            lines = [self._ending(), [(outcome(state), NOTICE)]]
            keys = [Shortcut("Enter", "standings"), REPLAY]
        elif state.status is not Status.PLAYING:
            lines = [self._ending(), [("The others are still racing.", QUIET)]]
            if self._private:
                keys.insert(0, Shortcut("n", "new match"))
        elif state.phase is Phase.COUNTDOWN:
            lines = _countdown(sheet, state)
        else:
            rules = [(f"Rules: {in_brief(state.current.rules)}.", QUIET)]
            go = [("Go! The gold ★ is safe; any other first cell is at your own risk.", GOOD)]
            lines = [rules if state.revealed else go, [(_BLOCKED, QUIET)]]
            keys = [Shortcut("x", "resign"), *keys]
        panels = self._paint_with(sheet, _title(state), lines, keys)
        paint_progress(sheet, panels.side, state)


async def watch_race(window: Window, client: Client) -> Departure | None:
    """Show everyone's progress until the race is over, or the watcher leaves."""
    state = client.state

    def paint(sheet: Sheet) -> None:
        assert state.current
        space = sheet.area._replace(height=sheet.area.height - 1)
        height = min(len(state.current.racers) + 7, space.height)
        whole = space.centred(min(space.width, 76), height)
        box = whole._replace(height=height - 2)
        sheet.box(box, _title(state))
        clock = f" {clock_text(sheet, state)} "
        sheet.put(box.right - 2 - len(clock), box.top, clock, STRONG)
        paint_progress(sheet, box.inset(2, 1), state)
        lines: list[Line] = [[(f"Rules: {in_brief(state.current.rules)}.", QUIET)]]
        if state.phase is Phase.COUNTDOWN:
            lines = _countdown(sheet, state)
        if state.role is Role.RACER:
            lines.insert(0, [("This race began without you. You play the next board.", NOTICE)])
        paint_message(sheet, Rect(0, box.bottom, space.width, 2), lines)
        paint_keys(sheet, [*_host_keys(state), Shortcut("Esc", "leave")])

    async with unless(window, lambda: state.over):
        while (key := await window.event(paint)) not in LEAVING:
            if key == HOST_MENU.key:
                await offer_powers(window, client)
        return Departure.STEPPED_OUT
    return None


def _host_keys(state: RoomState) -> list[Shortcut]:
    return [HOST_MENU] if state.host == state.name else []


def _title(state: RoomState) -> str:
    assert state.current
    return f"Race {state.race}, {state.current.rules.level.name}"


def _countdown(sheet: Sheet, state: RoomState) -> list[Line]:
    assert state.current
    seconds = max(ceil(-(state.clock(sheet.now) or 0)), 1)
    return [
        [(f"Starts in {seconds}…  ", NOTICE), (in_brief(state.current.rules), QUIET)],
        [(f"Commitment {state.current.commitment}", QUIET)],
    ]
