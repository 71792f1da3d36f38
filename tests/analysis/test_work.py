"""The work limit is deterministic, and past it only proofs are reported."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena import View, analyze
from arena.analysis import sweep
from tests.analysis.positions import lattice, scattered, seeded, small_views, view_of


@pytest.mark.parametrize("cached", [False, True])
def test_the_limit_falls_on_the_same_step_whatever_is_cached(cached):
    view = scattered(1, 30, 16, mines=99, opened=60)
    sweep.cache.clear()
    needed = analyze(view).work

    def analyze_within(limit):
        sweep.cache.clear()
        if cached:
            analyze(view)
        return analyze(view, work_limit=limit)

    assert analyze_within(needed).work == needed
    assert not analyze_within(needed).too_large
    assert analyze_within(needed - 1).too_large


def test_the_proofs_past_the_limit_are_the_same_whatever_is_cached():
    view = scattered(2, 30, 16, mines=99, opened=120)
    needed = analyze(view).work
    for limit in range(0, needed, needed // 10):
        analyze(view)
        warm = analyze(view, work_limit=limit).probabilities
        sweep.cache.clear()
        assert analyze(view, work_limit=limit).probabilities == warm


@seeded
@given(small_views(), st.floats(0, 1))
def test_past_the_limit_only_proofs_are_reported(view, share):
    whole = analyze(view)
    cut = analyze(view, work_limit=int(share * (whole.work - 1)))
    assert cut.too_large
    assert cut.layouts is None
    assert not list(cut.guesses())
    assert (cut.frontier, cut.inland_risk) == ({}, None)
    for cell in view.closed():
        assert cut.probability(cell) in {None} | {0, 1} & {whole.probability(cell)}


def test_a_limit_of_zero_gives_what_single_numbers_prove():
    view = view_of("1H1HHHHH", 2)
    quick = analyze(view, work_limit=0)
    assert (quick.mines, quick.safe) == ([(1, 0)], [(3, 0)])
    assert not analyze(view_of("HHHHH H121H", 2), work_limit=0).safe


def test_a_small_component_yields_its_proofs_beside_one_that_is_too_large():
    wide = lattice(0, 40, mines=500)
    rows = [*wide.rows, "H" * 40, "H" * 40, "H13HH".ljust(40, "H")]
    analysis = analyze(View(rows, 520))
    assert analysis.too_large
    assert {(3, 41), (3, 42)} <= set(analysis.mines)
    assert (0, 41) in analysis.safe


@pytest.mark.parametrize("seed", range(5))
def test_a_lattice_of_intermediate_size_is_within_the_limit(seed):
    assert not analyze(lattice(seed, 16, mines=50)).too_large


def test_the_cache_does_not_grow_without_end(monkeypatch):
    monkeypatch.setattr(sweep, "_CACHED_SHAPES", 3)
    sweep.cache.clear()
    analyze(scattered(1, 30, 16, mines=99, opened=60))
    assert 0 < len(sweep.cache) <= 3
