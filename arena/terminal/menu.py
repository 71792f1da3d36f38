"""The main menu."""

from collections.abc import Sequence

from arena.client import parse_room
from arena.game import Mark
from arena.terminal.board.picture import Picture
from arena.terminal.dialogs.controls import Button
from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.drawing.style import PLAIN, QUIET, STRONG
from arena.terminal.drawing.text import Line
from arena.terminal.player_profile import Settings

CONTINUE, RETURN, NEW, LEVEL, PRACTICE, BOTS = "c", "r", "n", "l", "p", "b"
OPEN, JOIN, RANKED, TIMES, SETTINGS, HELP = "o", "i", "g", "t", "s", "?"
_WIDTH = 46
_EMBLEM = Picture(["HH2101HH", "H3H101HH"], dict.fromkeys([(1, 0), (2, 1), (6, 1)], Mark.FLAG))


def main_menu(settings: Settings, saved: str | None, notes: Sequence[str]) -> Dialog:
    """Build the menu. `saved` is the level of a game to continue."""
    room = settings.room
    buttons = [Button("Return to room", RETURN, parse_room(room.address).code)] if room else []
    if saved:
        buttons.append(Button("Continue", CONTINUE, saved))
    buttons += [
        Button("New game", NEW),
        Button("Level", LEVEL, settings.level),
        Button("Practice", PRACTICE),
        Button("Race against bots", BOTS),
        Button("Open a room", OPEN),
        Button("Join a room", JOIN),
        Button("Ranked game", RANKED),
        Button("Best times", TIMES),
        Button("Settings", SETTINGS),
        Button("Help", HELP),
    ]
    text: list[Line] = [[], *_emblem(), *([(note, QUIET)] for note in notes)]
    return Dialog("", text, buttons, width=_WIDTH, escape="quit")


def _emblem() -> list[Line]:
    """Draw the game's name between two corners of a board."""
    lines: list[Line] = []
    for y, (words, look) in enumerate([("MINESWEEPER", STRONG), ("A R E N A", PLAIN)]):
        tiles = [
            (f"{tile.label} ", tile.style) for tile in (_EMBLEM.tile((x, y)) for x in range(8))
        ]
        lines.append([(" " * 3, PLAIN), *tiles[:4], (f"{words:^19}", look), *tiles[4:]])
    return lines
