"""`diff`, `check --position`, and looking at the runs in a folder."""

import numpy
import pytest

from arena import analyze
from arena.formats import read_position

pytestmark = pytest.mark.slow

LEVEL = "--level", "9x9/18", "--seed", "s", "--out", "out"
RECKLESS = """
    from arena import analyze
    def move(view):
        analysis = analyze(view)
        return analysis.safe[::-1] or [cell for cell, _ in analysis.guesses()][-1]
"""


def test_a_failed_comparison_leads_to_the_positions_in_which_the_bots_parted(programs):
    bot = programs.write("reckless.py", RECKLESS)
    _, err = programs.run("compare", bot, "exact", *LEVEL, "--score", "expected", code=1)
    diff, check = (line.split()[1:] for line in err.splitlines() if line.startswith("  arena "))
    partings = programs.json(*diff)["partings"]
    costs = [parting["cost"] for parting in partings]
    assert (costs, costs[0] > 0) == (sorted(costs, reverse=True), True)

    moves = programs.run(*check)[0]
    for parting in partings:
        analysis = analyze(read_position(programs.folder / parting["file"]))
        new, old = parting["new"], parting["old"]
        assert (analysis.safe, tuple(old["cell"])) == ([], analysis.safest)
        assert new["risk"] == analysis.probability(tuple(new["cell"])) >= old["risk"]
        assert "{}: {},{} forced guess".format(parting["file"], *new["cell"]) in moves
    assert f"Board {partings[0]['board']}: reckless scored" in programs.run(*diff)[0]


def test_safe_cells_in_another_order_are_no_parting_and_a_crash_is_one(programs):
    programs.write("backwards.py", RECKLESS.replace("guesses()][-1]", "guesses()][0]"))
    programs.write("bad.py", "def move(view): 1 / 0")
    programs.run("tournament", "backwards.py", "bad.py", "exact", *LEVEL, "--boards", 4)
    same = programs.json("diff", "out", "backwards", "exact")
    assert (same["differed"] > 0, same["partings"]) == (True, [])
    assert "bad made no move: crashed" in programs.run("diff", "out", "bad", "exact")[0]
    out, _ = programs.run("check", "bad.py", "--position", "out/diff", code=1)
    assert "ZeroDivisionError" in out
    assert "no such bot" in programs.run("diff", "out", "nobody", "exact", code=2)[1]


def test_a_position_that_cannot_be_played_is_refused_by_name(programs):
    for name, text in {"done.mine": "2x1x1\n1H", "wrong.mine": "2x1x1\n2H"}.items():
        _, err = programs.run("check", "exact", "--position", programs.write(name, text), code=2)
        assert err.startswith(f"arena: {name}: no ")


def test_a_folders_runs_are_listed_and_any_can_be_reported_on(programs):
    command = "tournament", "exact", "random", *LEVEL, "--boards", 10
    first = programs.json(*command)
    programs.run(*command)
    programs.run("compare", "exact", "random", *LEVEL)
    listed = programs.run("report", "out", "--runs")[0].splitlines()
    assert [line.split()[:2] for line in listed] == [["1", "tournament"], ["2", "compare"]]
    assert programs.json("report", "out", "--run", 1, "--losses", 3) == first
    assert "its runs are 1 to 2" in programs.run("report", "out", "--run", 3, code=2)[1]

    out, _ = programs.run("report", "out", "--run", 1, "--bot", "EXACT", "--positions", "p.npz")
    data = numpy.load(programs.folder / "p.npz")
    assert (list(data["bots"]), data["board"].max()) == (["exact"], 9)
    assert "random lost" not in out
