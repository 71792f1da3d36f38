"""The bottom row, which lists the keys. Each can also be clicked."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.terminal.drawing.sheet import Sheet
from arena.terminal.drawing.style import ACCENT, QUIET
from arena.terminal.drawing.text import Line, width_of

_GAP = 2


class Shortcut(NamedTuple):
    """A key, and what it does."""

    key: str
    does: str

    @property
    def line(self) -> Line:
        return [(self.key, ACCENT), (f" {self.does}", QUIET)]


def paint_keys(sheet: Sheet, shortcuts: Sequence[Shortcut]) -> None:
    """Paint the shortcuts.

    A narrow window drops the first ones, since the last lead to help and out.
    """
    while (
        width := sum(width_of(shortcut.line) + _GAP for shortcut in shortcuts) - _GAP
    ) > sheet.area.width:
        shortcuts = shortcuts[1:]
    x = (sheet.area.width - width) // 2
    for shortcut in shortcuts:
        key = " " if shortcut.key == "Space" else shortcut.key.lower()
        x = sheet.button(x, sheet.area.bottom - 1, shortcut.line, key) + _GAP
