"""The layouts can be listed where they are few."""

import pytest
from hypothesis import given

from arena import View, analyze
from tests.analysis.positions import brute_force, lattice, scattered, seeded, small_views, view_of


def assert_lists_what_brute_force_finds(view):
    analysis = analyze(view)
    listed = [sorted(layout + analysis.mines) for layout in analysis.list_layouts()]
    assert sorted(listed) == sorted(map(sorted, brute_force(view)))


@seeded
@given(small_views())
def test_the_listed_layouts_are_those_that_brute_force_finds(view):
    assert_lists_what_brute_force_finds(view)


@pytest.mark.parametrize("seed", range(10))
def test_layouts_are_listed_across_many_components(seed):
    assert_lists_what_brute_force_finds(scattered(seed, 22, 1, mines=5, opened=7))


def test_layouts_that_the_mine_total_rules_out_are_never_visited():
    # Each of 40 components holds one mine or two: 2**40 choices, of which the total leaves one.
    assert analyze(View(["H1H1H" * 40], 40)).list_layouts() == [[]]


def test_too_many_layouts_are_refused():
    with pytest.raises(ValueError, match="too many layouts"):
        analyze(lattice(0, 16, mines=50)).list_layouts()


def test_a_position_past_the_work_limit_is_refused():
    with pytest.raises(ValueError, match="too many layouts"):
        analyze(view_of("H1H", 1), work_limit=0).list_layouts()
