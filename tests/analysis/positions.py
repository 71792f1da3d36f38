"""Positions to test on, and the slow, obvious way to answer them."""

import random
from itertools import combinations, product

from hypothesis import settings
from hypothesis import strategies as st

from arena import View

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def view_of(picture, mines):
    return View(picture.split(), mines)


def uncover(width, height, mines, opened):
    """Return the view of a layout after opening the safe cells among `opened`."""
    blank = View(["H" * width] * height, 0)

    def shown(cell):
        if cell in mines or cell not in opened:
            return "H"
        return str(len(mines.intersection(blank.neighbours(cell))))

    return View(["".join(shown((x, y)) for x in range(width)) for y in range(height)], len(mines))


def scattered(seed, width, height, mines, opened):
    """Return the view of a random layout with about `opened` random cells open."""
    dice = random.Random(seed)
    cells = list(product(range(width), range(height)))
    return uncover(width, height, set(dice.sample(cells, mines)), set(dice.sample(cells, opened)))


def lattice(seed, side, mines):
    """Return a view with every other cell of every other row open, for a very wide frontier."""
    layout = random.Random(seed).sample(list(product(range(side), repeat=2)), mines)
    return uncover(side, side, set(layout), set(product(range(1, side - 1, 2), repeat=2)))


@st.composite
def small_views(draw):
    """Draw a view that some layout fits, with few enough closed cells for `brute_force`."""
    width, height = draw(st.sampled_from([(1, 1), (9, 1), (1, 6), (7, 2), (4, 3), (3, 5), (4, 4)]))
    cells = width * height
    mines, opened = draw(st.integers(0, min(cells, 5))), draw(st.integers(cells // 5, cells))
    return scattered(draw(st.integers()), width, height, mines, opened)


@st.composite
def damaged_views(draw):
    """Draw a small view with one cell and the mine total changed, so that often no layout fits."""
    view = draw(small_views())
    x, y = draw(st.integers(0, view.width - 1)), draw(st.integers(0, view.height - 1))
    rows = list(view.rows)
    rows[y] = rows[y][:x] + draw(st.sampled_from("H012345678")) + rows[y][x + 1 :]
    return View(rows, view.mines + draw(st.integers(-1, 1)))


def brute_force(view):
    """Return every layout that fits the view, each as a set of mines."""
    if view.mines < 0:
        return []
    numbers = [
        (view.neighbours(cell), view.number(cell))
        for cell in product(range(view.width), range(view.height))
        if view.number(cell) is not None
    ]
    return [
        mines
        for mines in map(frozenset, combinations(view.closed(), view.mines))
        if all(len(mines.intersection(around)) == number for around, number in numbers)
    ]
