"""The keys that move a board's cursor and zoom it."""

from arena.terminal.board.viewport import Viewport

ZOOM_KEYS = {"+": 1, "=": 1, "-": -1, "_": -1}
_LEAP = 5
_DIRECTIONS = ("left", "h", -1, 0), ("down", "j", 0, 1), ("up", "k", 0, -1), ("right", "l", 1, 0)
_STEPS = {
    key: (right * length, down * length)
    for arrow, letter, right, down in _DIRECTIONS
    for key, length in [(arrow, 1), (letter, 1), (f"shift {arrow}", _LEAP), (letter.upper(), _LEAP)]
}


def steer(viewport: Viewport, key: str) -> bool:
    """Move or zoom as `key` says, and return whether it was such a key."""
    if key in _STEPS:
        viewport.move(*_STEPS[key])
    elif key in ZOOM_KEYS:
        viewport.change_zoom(ZOOM_KEYS[key])
    else:
        return False
    return True
