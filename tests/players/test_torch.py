"""Bots that use PyTorch."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.torch

SCRIPT = """
import sys, torch
from arena.players import identify, parse_bot
torch.manual_seed(int(sys.argv[1]))
network = torch.nn.Sequential(torch.nn.Linear(4, 4), torch.nn.BatchNorm1d(4)).to(torch.bfloat16)
print(identify(parse_bot(lambda view: network)).words)
"""


def test_a_function_with_a_network_is_known_by_its_weights_in_any_process(programs):
    script = programs.folder / programs.write("script.py", SCRIPT)
    first, again, other = (subprocess.check_output([sys.executable, script, s]) for s in "112")
    assert first == again != other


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
