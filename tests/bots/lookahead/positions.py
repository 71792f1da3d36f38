"""Positions for the bot's tests, and the slow, obvious way to play them perfectly."""

from collections import defaultdict
from functools import cache

from arena import View, analyze
from arena_bots.lookahead.budget import Budget
from arena_bots.lookahead.candidates import candidates
from arena_bots.lookahead.network import SHIPPED, read_networks
from arena_bots.lookahead.position import Position
from arena_bots.lookahead.traps import Traps
from tests.analysis.positions import brute_force, scattered

NETWORKS = read_networks(SHIPPED)


def position_of(picture, mines):
    view = View(picture.split(), mines)
    return Position.of(view, analyze(view))


def stuck_positions(count, width, height, mines, opened):
    """Positions that force a guess, from as many random boards as `count`."""
    for seed in range(count):
        view = scattered(seed, width, height, mines, opened)
        analysis = analyze(view)
        if analysis.safest and not analysis.safe:
            yield Position.of(view, analysis)


def candidates_in(position):
    return candidates(position, Traps(position))


def imagined(position, cell):
    """Each position that opening `cell` may lead to."""
    afters = (position.showing(cell, n, Budget(10**6)) for n in position.likely_numbers(cell))
    return list(filter(None, afters))


def split_by_number(view, layouts, cell):
    """The layouts in which `cell` is safe, grouped by the number that it shows."""
    groups = defaultdict(list)
    for mines in layouts:
        if cell not in mines:
            groups[len(mines.intersection(view.neighbours(cell)))].append(mines)
    return list(map(tuple, groups.values()))


def wins_by_first_cell(view):
    """For each closed cell, the layouts that are won by opening it and then playing perfectly."""

    def after(layouts, cell):
        return sum(wins(group) for group in split_by_number(view, layouts, cell))

    @cache
    def wins(layouts):
        useful = [c for c in view.closed() if split_by_number(view, layouts, c) != [layouts]]
        return max(1, *(after(layouts, cell) for cell in useful), 0)

    layouts = tuple(brute_force(view))
    return {cell: after(layouts, cell) for cell in view.closed()}
