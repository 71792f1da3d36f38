"""Views as the engine takes them."""

import numpy as np

from arena.engine import CLOSED, Root


def root_of(view):
    numbers = [[int(shown) if shown.isdigit() else CLOSED for shown in row] for row in view.rows]
    return Root(np.array(numbers, np.int8), view.mines)
