"""The help: the rules, the keys and five tips, on one screen."""

from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.drawing.style import ACCENT, PLAIN, STRONG
from arena.terminal.drawing.text import Line
from arena.terminal.memory import Profile
from arena.terminal.window import Window

_RULES = (
    "Open every cell that holds no mine. A number counts the mines in the eight cells around it. "
    "Opening a mine loses. Flags are notes to yourself: a flagged cell will not open."
)
_KEYS = [
    ("Arrows hjkl", "move (Shift: by five)", "a", "next assist (solo)"),
    ("Space Enter", "open, as a left click does", "Tab", "go to the safest cell"),
    ("f", "mark; or right-click, or hold", "r", "restart (solo)"),
    ("m", "switch open and flag mode", "x", "resign (race)"),
    ("+ -", "zoom; drag to scroll", "s", "settings"),
    ("Esc", "back, then quit", "?", "this help"),
]
_TIPS = [
    "Work from the edge of the open area.",
    "A number with exactly that many closed neighbours has found its mines.",
    "A number whose mines are all flagged frees its other neighbours.",
    "Park a two-way doubt under question marks.",
    "When you must guess, take the lowest risk.",
]


async def show_help(window: Window) -> None:
    wide = window.size[0] >= 76
    keys: list[Line] = []
    more_keys: list[Line] = []
    for key, does, other_key, other_does in _KEYS:
        left = [(f"{key:<13}", ACCENT), (f"{does:<32}" if wide else does, PLAIN)]
        right = [(f"{other_key:<{5 if wide else 13}}", ACCENT), (other_does, PLAIN)]
        keys.append(left + right if wide else left)
        more_keys += [] if wide else [right]
    text: list[str | Line] = [_RULES, "", [("Keys", STRONG)], *keys, *more_keys]
    text += ["", [("Tips", STRONG)], *(f"• {tip}" for tip in _TIPS)]
    dialog = Dialog("How to play", text, width=78)
    dialog.escape = "close"
    await dialog.ask(window)


async def help_once(window: Window, profile: Profile) -> None:
    if not profile.settings.seen_help:
        await show_help(window)
        profile.set(seen_help=True)
