"""Turn a sheet into an urwid canvas, within what the terminal can show."""

from collections.abc import Hashable
from functools import cache
from itertools import groupby

import urwid

from arena.terminal.drawing.sheet import Sheet
from arena.terminal.drawing.style import Style

_ASCII = dict(
    zip("╭╮╰╯─│▀█━╌•·…⚑✱✹✗✓★▲▼◀▶▂▃▄▅▆▇", "++++-| ##-*.~F*@X+S^v<>__--==", strict=True),
)


def to_canvas(sheet: Sheet, colours: int, *, unicode: bool) -> urwid.TextCanvas:
    texts: list[bytes] = []
    looks: list[list[tuple[Hashable, int]]] = []
    for chars, styles in zip(sheet.chars, sheet.styles, strict=True):
        if not unicode:
            chars = [char if char and char.isascii() else _ASCII.get(char, "?") for char in chars]
        runs: list[tuple[Hashable, int]] = []
        x = 0
        for style, run in groupby(styles):
            start, x = x, x + len(list(run))
            runs.append((_attribute(style, colours), len("".join(chars[start:x]).encode())))
        texts.append("".join(chars).encode())
        looks.append(runs)
    return urwid.TextCanvas(texts, looks, maxcol=sheet.area.width, check_width=False)


@cache
def _attribute(style: Style, colours: int) -> urwid.AttrSpec:
    effect = f",{style.effect}" if style.effect else ""
    if colours >= 256:
        return urwid.AttrSpec(f"h{style.ink.shade}{effect}", f"h{style.paper.shade}", 256)
    if colours >= 16:
        return urwid.AttrSpec(style.ink.basic + effect, style.paper.basic, 16)
    return urwid.AttrSpec(f"default{effect}", "default", 1)
