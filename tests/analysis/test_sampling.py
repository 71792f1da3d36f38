"""Drawn layouts are uniform over the list of all that fit."""

from collections import Counter
from random import Random
from unittest.mock import Mock

import pytest
from hypothesis import given
from scipy.stats import chisquare

from arena import analyze
from arena.analysis.sampling import choose
from tests.analysis.positions import lattice, scattered, seeded, small_views, uncover, view_of
from tests.branching import every_outcome

TOTAL_BINDS = "H1H1HH1H1H"  # Two components, each of one mine or two, and no inland.


def all_layouts(analysis):
    return {frozenset(analysis.mines + layout) for layout in analysis.list_layouts()}


@seeded
@given(small_views().filter(lambda view: analyze(view).layouts <= 300))
def test_every_layout_has_exactly_the_same_chance(view):
    analysis, chances = analyze(view), Counter()
    for chance, mines in every_outcome(analysis.sample):
        chances[frozenset(mines)] += chance * analysis.layouts
    assert chances == dict.fromkeys(all_layouts(analysis), 1)


@pytest.mark.parametrize(
    "view",
    [
        view_of(TOTAL_BINDS, 3),
        view_of(TOTAL_BINDS + "HHH", 3),
        view_of(TOTAL_BINDS + "HHH", 6),
        view_of("HHH HHH", 2),
        scattered(3, 5, 4, 5, 8),
    ],
    ids=["no inland", "few mines", "many mines", "nothing open", "scattered"],
)
def test_seeded_draws_are_spread_evenly_over_the_listed_layouts(view):
    analysis, rng = analyze(view), Random(1)
    drawn = Counter(frozenset(analysis.sample(rng)) for _ in range(60 * analysis.layouts))
    assert drawn.keys() == all_layouts(analysis)
    assert chisquare(list(drawn.values())).pvalue > 0.001


def test_a_draw_from_more_layouts_than_a_float_holds_fits_the_view():
    view = scattered(1, 100, 100, 2000, 300)
    analysis = analyze(view)
    mines = analysis.sample(Random(1))
    opened = {(x, y) for x in range(100) for y in range(100)} - set(view.closed())
    assert analysis.layouts > 10**400
    assert uncover(100, 100, set(mines), opened) == view
    assert mines == analysis.sample(Random(1)) == sorted(mines, key=lambda cell: cell[::-1])


def test_nothing_is_drawn_from_a_position_that_is_too_large():
    with pytest.raises(ValueError, match="too large"):
        analyze(lattice(1, 12, 30), work_limit=100).sample(Random(1))


def test_each_integer_below_the_total_picks_one_unit_of_weight():
    picked = [choose([2, 0, 3, 0], Mock(randrange={5: n}.get)) for n in range(5)]
    assert picked == [0, 0, 2, 2, 2]
