"""With no seed, a run takes its folder's only in order to carry on the last run."""

import pytest

import arena
from tests.runs.reusing import ON_A_KNOB, QUICK, Run


@pytest.fixture(autouse=True)
def _in_a_folder(programs, monkeypatch):
    monkeypatch.chdir(programs.folder)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bots", "options", "carries_on"),
    [
        (["random", "exact"], {}, True),
        (["renamed=exact", "random", "constraint"], {"boards": 20}, True),
        (["exact", "random"], {"score": "expected", "afresh": "exact"}, True),
        (["exact"], {}, False),
        (["exact=constraint", "random"], {}, False),
        (["exact", "random"], {"level": "9x9/11"}, False),
        (["exact", "random"], {"first_click": "safe"}, False),
        (["exact", "random"], {"boards": 5}, False),
    ],
)
def test_only_the_same_run_with_more_bots_or_boards_keeps_the_seed(bots, options, carries_on):
    first = Run(["exact", "random"], seed=None).report.seed
    assert (Run(bots, seed=None, **options).report.seed == first) == carries_on


def test_a_comparison_does_not_confirm_a_winner_on_the_boards_that_chose_it():
    Run(["exact", "random"], seed="tuning")
    assert arena.compare("exact", "random", **QUICK).seed != "tuning"


@pytest.mark.slow
def test_a_bot_that_has_changed_gets_a_new_seed(programs):
    seeds = []
    for knob in "good", "good", "bad":
        programs.write("net.py", f"def knob(): return {knob!r}" + ON_A_KNOB)
        seeds.append(Run("net.py", seed=None).report.seed)
    assert seeds[0] == seeds[1] != seeds[2]
