"""Positions that call for a guess, and the slow, obvious way to play them perfectly."""

from collections import defaultdict
from functools import cache

from arena import Position, Simulation, View, analyze
from arena_bots import exact
from tests.analysis.positions import brute_force, scattered


def position_of(picture, mines):
    view = View(picture.split(), mines)
    return Position(analyze(view))


def stuck_positions(count, width, height, mines, opened):
    """Yield the positions that force a guess, from `count` random boards."""
    for seed in range(count):
        view = scattered(seed, width, height, mines, opened)
        analysis = analyze(view)
        if analysis.safest and not analysis.safe:
            yield Position(analysis)


def real_views(level, boards, seed="real"):
    """Yield each view that `exact` is shown on these boards."""
    for board in boards:
        game = Simulation(level, seed=seed, board=board)
        while game.status == "playing":
            yield game.view
            game.open(exact.move(game.view))


def real_guesses(level, boards, seed="real"):
    """Yield each position in which `exact` has to guess on these boards."""
    analyses = map(analyze, real_views(level, boards, seed))
    return (Position(analysis) for analysis in analyses if not analysis.safe)


def split_by_number(view, layouts, cell):
    """Group the layouts in which `cell` is safe by the number that it shows."""
    groups = defaultdict(list)
    for mines in layouts:
        if cell not in mines:
            groups[len(mines.intersection(view.neighbours(cell)))].append(mines)
    return list(map(tuple, groups.values()))


def wins_by_first_cell(view, layouts=None):
    """Count, for each closed cell, the layouts won by opening it and then playing perfectly."""

    def after(layouts, cell):
        return sum(wins(group) for group in split_by_number(view, layouts, cell))

    @cache
    def wins(layouts):
        useful = [c for c in view.closed() if split_by_number(view, layouts, c) != [layouts]]
        return max(1, *(after(layouts, cell) for cell in useful), 0)

    layouts = tuple(layouts or brute_force(view))
    return {cell: after(layouts, cell) for cell in view.closed()}
