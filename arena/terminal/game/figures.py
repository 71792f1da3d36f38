"""The figures by which players measure a game: 3BV, 3BV a second and efficiency."""

from arena.client import RoomState
from arena.game import CLOSED, fewest_clicks


def figures(state: RoomState, seconds: float | None, clicks: int | None) -> str:
    """Describe a finished game. A board that was not cleared is measured by the 3BV done.

    A figure is left out if the `seconds` or `clicks` that it needs are not known.
    """
    assert state.current
    assert state.result
    if not state.result.mines:
        return ""  # It ended before its mines were laid.
    rules = state.current.rules
    needed = fewest_clicks(rules.level, state.result.mines)
    done = sum(state.rows[y][x] != CLOSED for x, y in needed)
    parts = [f"3BV {done}" if done == len(needed) else f"3BV {done} of {len(needed)}"]
    if seconds:
        parts.append(f"{done / seconds:.2f} 3BV/s")
    if clicks:
        given = 1 if rules.safe_start else 0  # That opening is a click made for the player.
        parts.append(f"{done / (clicks + given):.0%} efficiency")
    return ", ".join(parts) + "."
