"""Everyone's progress in a race, as bars that fit a side panel or a whole page."""

from arena.client.state import RoomState
from arena.game.status import Status
from arena.protocol.messages import RacerInfo
from arena.terminal.drawing import style
from arena.terminal.drawing.sheet import Rect, Sheet
from arena.terminal.drawing.style import Style
from arena.terminal.drawing.text import Line, fit

STATUS_STYLES = {
    Status.PLAYING: Style(style.CYAN),
    Status.CLEARED: Style(style.GREEN),
    Status.EXPLODED: Style(style.RED),
    Status.RESIGNED: style.QUIET,
    Status.UNFINISHED: style.QUIET,
}
_WORDS = {Status.CLEARED: "done", Status.EXPLODED: "boom", Status.RESIGNED: "quit"}
_ONE_LINE_WIDTH = 40


def paint_progress(sheet: Sheet, area: Rect, state: RoomState) -> None:
    """The leader comes first. If not all fit, the player is among those who do."""
    assert state.current
    racers = sorted(state.current.racers, key=lambda racer: -racer.opened)
    if len(racers) > area.height:
        kept = sorted(racers, key=lambda racer: racer.name != state.name)[: area.height]
        racers = [racer for racer in racers if racer in kept]
    stacked = area.width < _ONE_LINE_WIDTH and 2 * len(racers) <= area.height
    lines = [line for racer in racers for line in _lines(racer, state, area.width, stacked)]
    for y, line in enumerate(lines, area.top + (len(lines) < area.height - 1)):
        sheet.write(area.left, y, line, area.width)


def _lines(racer: RacerInfo, state: RoomState, width: int, stacked: bool) -> list[Line]:
    assert state.current
    share = racer.opened / state.current.rules.level.safe_cells
    look = STATUS_STYLES[racer.status]
    away = any(member.name == racer.name and not member.connected for member in state.members)
    word = _WORDS.get(racer.status, "away" if away else f"{int(share * 100)}%")
    bar_width = width if stacked else max(width * 2 // 3 - 8, 0)
    name_width = width - 5 if stacked else width - 5 - bar_width
    name = fit(racer.name, name_width), style.STRONG if racer.name == state.name else style.PLAIN
    filled = int(share * bar_width)
    bar = [("━" * filled, look), ("╌" * (bar_width - filled), style.FAINT)]
    status = f"{word:>5}", look
    return [[name, status], bar] if stacked else [[name, *bar, status]]
