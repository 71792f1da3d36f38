"""A race's page: your own board beside everyone's progress, or for a watcher just the progress."""

from enum import Enum, auto
from math import ceil

from arena.client import Client, RoomState
from arena.game import Phase, Role, Status
from arena.terminal.board.stage import paint_message
from arena.terminal.dialogs.controls import Button
from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.drawing.key_bar import Hint, paint_keys
from arena.terminal.drawing.sheet import Rect, Sheet
from arena.terminal.drawing.style import BAD, GOOD, NOTICE, QUIET, STRONG
from arena.terminal.drawing.text import Line
from arena.terminal.game.figures import figures
from arena.terminal.game.header import clock_text
from arena.terminal.game.table import Table
from arena.terminal.memory import Profile
from arena.terminal.rooms.progress import outcome, paint_progress
from arena.terminal.rooms.rules import in_brief
from arena.terminal.tasks import unless
from arena.terminal.window import LEAVING, Window

_BLOCKED = "Assists are off: the server blocks them in a race."
_ENDINGS: dict[Status | None, Line] = {
    Status.CLEARED: [("You cleared the board!", GOOD)],
    Status.EXPLODED: [("You hit a mine, and are out.", BAD)],
    Status.RESIGNED: [("You resigned.", BAD)],
    Status.UNFINISHED: [("The race ended before you did.", BAD)],
}


class Parting(Enum):
    """How the player left a room."""

    STEPPED_OUT = auto()  # The seat is kept.
    LEFT = auto()
    REMATCH = auto()  # For a new room with the same bots, who are still busy in this one.


class RacePage:
    """For a racer. `private` is a room of bots, whom the player need not wait for."""

    def __init__(self, window: Window, client: Client, profile: Profile, *, private: bool) -> None:
        self._window = window
        self._state = client.state
        self._private = private
        self._table = Table(window, client, profile)
        self._sees_every_click = not (client.state.revealed or client.state.marks)

    def figures(self) -> str:
        """The player's own, once the race is over."""
        state = self._state
        assert state.result
        seconds = next((s.seconds for s in state.result.standings if s.name == state.name), None)
        return figures(state, seconds, self._table.moves.clicks if self._sees_every_click else None)

    async def run(self) -> Parting | None:
        """Until the race is over, or the player leaves."""
        state, table = self._state, self._table
        async with (
            table.in_play(),
            unless(self._window, lambda: state.over and not table.finale.running),
        ):
            while True:
                key = await table.key(self._paint)
                if key in LEAVING:
                    await table.moves.flush()
                    return Parting.STEPPED_OUT
                if key == "n" and self._private and state.status is not Status.PLAYING:
                    return Parting.REMATCH
                if key == "a":
                    table.moves.remark = _BLOCKED
                elif key == "x" and state.can_move:
                    await self._offer_to_resign()
        return None

    async def review(self) -> None:
        """Look over the board of a finished race, with its mines."""
        while await self._table.key(self._paint) not in ("enter", *LEAVING):
            pass

    async def _offer_to_resign(self) -> None:
        buttons = [Button("Play on", "n"), Button("Resign", "y")]
        dialog = Dialog("Resign this race?", controls=buttons, width=30, behind=self._paint)
        if await dialog.ask(self._window) == "y":
            self._table.moves.resign()

    def _paint(self, sheet: Sheet) -> None:
        state = self._state
        assert state.current
        keys = [Hint("?", "help"), Hint("Esc", "menu")]
        lines: list[Line]
        if state.over:
            lines = [_ENDINGS.get(state.status, []), [(outcome(state), NOTICE)]]
            keys = [Hint("Enter", "standings")]
        elif state.status is not Status.PLAYING:
            lines = [_ENDINGS[state.status], [("The others are still racing.", QUIET)]]
            if self._private:
                keys.insert(0, Hint("n", "new match"))
        elif state.phase is Phase.COUNTDOWN:
            lines = _countdown(sheet, state)
        else:
            rules = [(f"Rules: {in_brief(state.current.rules)}.", QUIET)]
            go = [("Go! The gold ★ is safe; any other first cell is at your own risk.", GOOD)]
            lines = [rules if state.revealed else go, [(_BLOCKED, QUIET)]]
            keys = [Hint("x", "resign"), *keys]
        stage = self._table.paint(sheet, _title(state), lines, keys)
        paint_progress(sheet, stage.side, state)


async def watch_race(window: Window, state: RoomState) -> Parting | None:
    """Until the race is over, or the watcher leaves."""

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
        paint_keys(sheet, [Hint("Esc", "leave")])

    async with unless(window, lambda: state.over):
        while await window.event(paint) not in LEAVING:
            pass
        return Parting.STEPPED_OUT
    return None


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
