"""The line above a board: the counter, the face, the mode and the clock."""

from arena.client import RoomState
from arena.game import Mark, Status
from arena.terminal.drawing.sheet import Rect, Sheet
from arena.terminal.drawing.style import BANNER, NOTICE, ORANGE, QUIET, STRONG, Style
from arena.terminal.drawing.text import minutes, width_of

_FACES: dict[Status | None, str] = {
    Status.CLEARED: "B-)",
    Status.EXPLODED: "X-(",
    Status.RESIGNED: ":-(",
    Status.UNFINISHED: ":-(",
}


def paint_header(
    sheet: Sheet, area: Rect, state: RoomState, *, tense: bool, flagging: bool
) -> None:
    assert state.current
    flags = sum(mark is Mark.FLAG for mark in state.marks.values())
    left = 0 if state.status is Status.CLEARED else state.current.rules.mines - flags
    x = sheet.put(area.left + 1, area.top, "⚑ ", Style(ORANGE, effect="bold"))
    sheet.put(x, area.top, str(left), STRONG)

    face = _FACES.get(state.status, ":-O" if tense else ":-)")
    sheet.button(area.left + (area.width - 5) // 2, area.top, [(f" {face} ", BANNER)], "face")

    clock = [(clock_text(sheet, state), STRONG)]
    sheet.write(area.right - 1 - width_of(clock), area.top, clock, area.width)

    mode = [("[flag]", NOTICE)] if flagging else [("[open]", QUIET)]
    sheet.button(area.left + (area.width + 5) // 2 + 1, area.top, mode, "m")


def clock_text(sheet: Sheet, state: RoomState) -> str:
    """Return the clock's text, and ask for a new frame at its next second."""
    seconds = state.clock(sheet.now)
    if seconds is not None and not state.over:
        sheet.repaint_in(1.001 - seconds % 1)
    return minutes(max(seconds or 0, 0))
