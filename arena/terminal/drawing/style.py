"""The palette. Nothing is told by colour alone, so every style may lose its colours."""

from typing import NamedTuple


class Colour(NamedTuple):
    """One colour, for terminals with many and with few."""

    shade: int  # Of 256.
    basic: str  # Of 16, by urwid's name.


NIGHT = Colour(233, "black")
FLOOR = Colour(234, "black")
TILES = Colour(237, "black"), Colour(238, "black")
SLATE = Colour(242, "dark gray")
ASH = Colour(245, "light gray")
GREY = Colour(248, "light gray")
PALE = Colour(252, "light gray")
WHITE = Colour(231, "white")
BLUE = Colour(75, "light blue")
GREEN = Colour(77, "light green")
RED = Colour(203, "light red")
VIOLET = Colour(141, "light magenta")
ORANGE = Colour(214, "brown")
CYAN = Colour(44, "light cyan")
PINK = Colour(218, "dark magenta")
GOLD = Colour(220, "yellow")
MINT = Colour(157, "dark green")
SAND = Colour(223, "yellow")
SALMON = Colour(216, "light red")
FOREST = Colour(28, "dark green")
BLOOD = Colour(124, "dark red")
NAVY = Colour(25, "dark blue")
PLUM = Colour(90, "dark magenta")


class Style(NamedTuple):
    """How a piece of text looks."""

    ink: Colour = PALE
    paper: Colour = NIGHT  # Never the terminal's own, on which a pale 8 might vanish.
    effect: str = ""  # By urwid's name: bold, underline, standout or strikethrough.


PLAIN = Style()
QUIET = Style(GREY)
FAINT = Style(SLATE)
STRONG = Style(WHITE, effect="bold")
ACCENT = Style(CYAN, effect="bold")
GOOD = Style(GREEN, effect="bold")
BAD = Style(RED, effect="bold")
NOTICE = Style(GOLD, effect="bold")
CHOSEN = Style(CYAN, effect="standout")
BANNER = Style(GOLD, effect="standout")
