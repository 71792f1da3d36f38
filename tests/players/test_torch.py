"""Bots that use PyTorch."""

import pytest

pytestmark = pytest.mark.torch


def test_a_sampling_policy_plays_alike_under_one_seed(programs):
    code = """
        def move(view):
            import torch
            return view.closed()[torch.randint(len(view.closed()), ())]
    """
    bot = programs.write("policy.py", code)
    flags = "--boards", 20, "--seed", "s", "--move-time", 60
    assert programs.json("compare", bot, bot, *flags, code=3)["differed"] == 0


def test_a_model_that_is_too_large_has_crashed(programs):
    bot = programs.write("large.py", "import torch\nmodel = torch.ones(2**30)\nmove = print")
    report = programs.json("tournament", bot, "--boards", 1, "--startup-time", 60)
    (fault,) = report["first_faults"]
    assert (fault["outcome"], "raise --memory" in fault["reason"]) == ("crashed", True)
