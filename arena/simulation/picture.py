"""Render a view as text or as an image, for the Gymnasium environments."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from arena.game import CLOSED

Image = NDArray[np.uint8]  # Its shape is height by width by 3, for red, green and blue.

SIDE = 16  # The length of a cell's side, in pixels.
_LINE, _CLOSED, _OPEN = (110, 110, 110), (165, 172, 182), (238, 238, 238)
# Each number has a colour, and is drawn as five rows of three dots.
_NUMBERS = {
    "1": ((0, 0, 255), ".#. ##. .#. .#. ###"),
    "2": ((0, 128, 0), "### ..# ### #.. ###"),
    "3": ((220, 0, 0), "### ..# ### ..# ###"),
    "4": ((0, 0, 128), "#.# #.# ### ..# ..#"),
    "5": ((128, 0, 0), "### #.. ### ..# ###"),
    "6": ((0, 128, 128), "### #.. ### #.# ###"),
    "7": ((0, 0, 0), "### ..# ..# ..# ..#"),
    "8": ((96, 96, 96), "### #.# ### #.# ###"),
}


def rendered(rows: Sequence[str], render_mode: str) -> Image | str:
    return picture(rows) if render_mode == "rgb_array" else "\n".join(rows) + "\n"


def picture(rows: Sequence[str]) -> Image:
    return np.vstack([np.hstack([_tile(shown) for shown in row]) for row in rows])


@cache
def _tile(shown: str) -> Image:
    tile = np.full((SIDE, SIDE, 3), _LINE, np.uint8)
    tile[1:, 1:] = _CLOSED if shown == CLOSED else _OPEN
    if shown in _NUMBERS:
        colour, drawing = _NUMBERS[shown]
        dots = np.array([[dot == "#" for dot in row] for row in drawing.split()])
        tile[3:13, 5:11][dots.repeat(2, axis=0).repeat(2, axis=1)] = colour
    return tile
