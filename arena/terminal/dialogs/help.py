"""The help: the rules, the keys and five tips, on one screen."""

from typing import NamedTuple

from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.drawing.style import ACCENT, CHOSEN, PLAIN, STRONG
from arena.terminal.drawing.text import Span
from arena.terminal.player_profile import Profile
from arena.terminal.window import Window

_RULES = (
    "Open every cell that holds no mine. A number counts the mines in the eight cells around it. "
    "Opening a mine loses. Flags are notes to yourself: a flagged cell will not open."
)


class _Key(NamedTuple):
    name: str
    does: str
    presses: str = ""  # The key that a click on it presses, in a game.


_BOARD_KEYS = [
    _Key("Arrows hjkl", "move (Shift: by five)"),
    _Key("Space Enter", "open, as a left click does"),
    _Key("", "on a number: chord (third tip)"),
    _Key("f", "mark; or right-click, or hold"),
    _Key("m", "switch open and flag mode", "m"),
    _Key("+", "zoom in; drag to scroll", "+"),
    _Key("-", "zoom out", "-"),
    _Key("i", "hint, then its steps (solo)", "i"),
]
_GAME_KEYS = [
    _Key("w", "why this cell (solo)", "w"),
    _Key("a", "next assist (solo)", "a"),
    _Key("Tab", "go to the safest cell", "tab"),
    _Key("r", "restart (solo)", "r"),
    _Key("x", "resign (race)", "x"),
    _Key("s", "settings", "s"),
    _Key("?", "this help"),
    _Key("Esc", "back, then quit"),
]
_CLOSE = " Close ", CHOSEN
_TIPS = [
    "Work from the edge of the open area.",
    "A number with exactly that many closed neighbours has found its mines.",
    "A number whose mines are all flagged frees its other neighbours.",
    "Park a two-way doubt under question marks.",
    "When you must guess, take the lowest risk.",
]


async def show_help(window: Window, *, in_game: bool = False) -> None:
    """Show the help. In a game, a click on a key closes it and presses that key."""
    dialog = Dialog("How to play", width=78, escape="close")
    dialog.links[_CLOSE] = "close"

    def entry(key: _Key, name_width: int, does_width: int = 0) -> list[Span]:
        spans = [(key.name.ljust(name_width), ACCENT), (key.does.ljust(does_width), PLAIN)]
        if in_game and key.presses:
            dialog.links |= dict.fromkeys(spans, key.presses)
        return spans

    if window.size[0] >= 76:
        pairs = zip(_BOARD_KEYS, _GAME_KEYS, strict=True)
        keys = [entry(left, 13, 32) + entry(right, 5) for left, right in pairs]
    else:
        keys = [entry(key, 13) for key in _BOARD_KEYS + _GAME_KEYS]
    tips = [f"• {tip}" for tip in _TIPS]
    dialog.text = [
        _RULES,
        "",
        [("Keys", STRONG)],
        *keys,
        "",
        [("Tips", STRONG)],
        *tips,
        [_CLOSE],
    ]
    if (answer := await dialog.ask(window)) and answer != "close":
        window.events.appendleft(answer)


async def read_help(window: Window, profile: Profile) -> None:
    await show_help(window)
    profile.set(seen_help=True)


async def help_once(window: Window, profile: Profile) -> None:
    if not profile.settings.seen_help:
        await read_help(window, profile)
