"""Everyone's progress in a race, as bars that fit a side panel or a whole page."""

from collections.abc import Sequence

from arena.client import RoomState
from arena.game import Status
from arena.protocol import RacerInfo
from arena.terminal.drawing import style
from arena.terminal.drawing.sheet import Rect, Sheet
from arena.terminal.drawing.style import Style
from arena.terminal.drawing.text import Line, fit, wrap

STATUS_STYLES = {
    Status.PLAYING: Style(style.CYAN),
    Status.CLEARED: Style(style.GREEN),
    Status.EXPLODED: Style(style.RED),
    Status.RESIGNED: style.QUIET,
    Status.UNFINISHED: style.QUIET,
}
_WORDS = {Status.CLEARED: "done", Status.EXPLODED: "boom", Status.RESIGNED: "quit"}
_ONE_LINE_WIDTH = 40
_BAR_FROM_WIDTH = 17  # In less, a bar would leave no room for the name.


def paint_progress(sheet: Sheet, area: Rect, state: RoomState) -> None:
    """Paint the racers, the leader first. If not all fit, paint the leaders and the player."""
    assert state.current
    racers = sorted(state.current.racers, key=lambda racer: -racer.opened)
    if len(racers) > area.height:
        lines = _excerpt(racers, state, area)
    else:
        stacked = area.width < _ONE_LINE_WIDTH and 2 * len(racers) <= area.height
        lines = [line for racer in racers for line in _lines(racer, state, area.width, stacked)]
    if state.result and not state.over:  # A quick host leaves no time to read the standings.
        lines += [[], *wrap([(f"Last race: {outcome(state)}", style.QUIET)], area.width)]
    for y, line in enumerate(lines[: area.height], area.top + (len(lines) < area.height)):
        sheet.write(area.left, y, line, area.width)


def outcome(state: RoomState) -> str:
    assert state.result
    if winner := state.result.winner:
        return "You win!" if winner == state.name else f"{winner} wins."
    tie = any(standing.status is Status.CLEARED for standing in state.result.standings)
    return "It is a tie." if tie else "Nobody wins."


def _excerpt(racers: list[RacerInfo], state: RoomState, area: Rect) -> list[Line]:
    """Number the lines by place, since the player's may be far below the leaders'."""
    lines: list[Line] = []
    for index in leaders_and_own([racer.name for racer in racers], state.name, area.height - 1):
        place = 1 + sum(other.opened > racers[index].opened for other in racers)
        finished = racers[index].status is Status.CLEARED  # Only the result has their order.
        number = f"{'✓' if finished else place:>{len(str(len(racers)))}} "
        (line,) = _lines(racers[index], state, area.width - len(number), stacked=False)
        lines.append([(number, style.QUIET), *line])
    playing = sum(racer.status is Status.PLAYING for racer in racers)
    return [*lines, [(f"{playing} of {len(racers)} playing", style.QUIET)]]


def _lines(racer: RacerInfo, state: RoomState, width: int, stacked: bool) -> list[Line]:
    assert state.current
    share = racer.opened / state.current.rules.level.safe_cells
    look = STATUS_STYLES[racer.status]
    member = next((member for member in state.members if member.name == racer.name), None)
    away = member and not member.connected
    wins = f" ★{member.wins}" if member and member.wins else ""
    word = _WORDS.get(racer.status, "away" if away else f"{int(share * 100)}%")
    bar_width = width if stacked else width * 2 // 3 - 8 if width >= _BAR_FROM_WIDTH else 0
    name_width = width - 5 if stacked else width - 5 - bar_width
    label = fit(fit(racer.name, name_width - len(wins)).rstrip() + wins, name_width)
    name = label, style.STRONG if racer.name == state.name else style.PLAIN
    filled = int(share * bar_width)
    bar = [("━" * filled, look), ("╌" * (bar_width - filled), style.FAINT)]
    status = f"{word:>5}", look
    return [[name, status], bar] if stacked else [[name, *bar, status]]


def leaders_and_own(names: Sequence[str], own: str, most: int) -> list[int]:
    """Choose at most `most` positions in `names`: the first ones, and that of `own`."""
    shown = list(range(min(len(names), max(most, 1))))
    if own in names[len(shown) :]:
        shown[-1] = names.index(own)
    return shown
