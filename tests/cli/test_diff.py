"""`diff`, `check --position`, and looking at the runs in a folder."""

import numpy
import pytest

from arena import analyze, evaluate
from arena.formats import read_position

pytestmark = pytest.mark.slow

LEVEL = "--level", "9x9/18", "--seed", "s", "--out", "out"
RECKLESS = """
    from arena import analyze, evaluate
    def move(view):
        analysis = analyze(view)
        return analysis.safe[::-1] or [cell for cell, _ in analysis.guesses()][-1]
"""


def test_a_partings_cost_is_what_its_move_cost_and_not_how_the_board_fell(programs):
    bot = programs.write("reckless.py", RECKLESS)
    programs.run("compare", bot, "exact", *LEVEL, "--score", "expected", code=1)
    diff = "diff", "out", "reckless", "exact", "--limit", 3, "--save", "positions"
    partings = programs.json(*diff)["partings"]
    costs = [parting["cost"] for parting in partings]
    assert (len(costs), costs) == (3, sorted(costs, reverse=True))

    moves = programs.run("check", bot, "--position", "positions")[0]
    for parting in partings:
        view = read_position(programs.folder / parting["file"])
        new, old = (tuple(parting[side]["cell"]) for side in ("new", "old"))
        assert (analyze(view).safe, old) == ([], analyze(view).safest)
        measured = evaluate(view, [new, old], seed="other").guess(new).cost
        assert parting["cost"] == pytest.approx(measured, abs=0.04)
        assert parting["new"]["score"] <= parting["old"]["score"]
        assert "{}: {},{} ".format(parting["file"], *new) in moves
    assert f"Board {partings[0]['board']} cost " in programs.run(*diff)[0]
    assert programs.json("diff", "out", "exact", "reckless")["partings"] == []


def test_the_command_that_checks_the_positions_has_the_runs_rule(programs):
    bot = programs.write("reckless.py", RECKLESS)
    programs.run("tournament", bot, "exact", *LEVEL, "--boards", 12, "--first-click", "safe")
    out, _ = programs.run("diff", "out", "reckless", "exact", "--limit", 1, "--save", "positions")
    assert "arena check BOT --position positions --first-click safe" in out


def test_a_bots_blunders_are_listed_before_its_bad_luck(programs):
    programs.run("tournament", "constraint", "exact", *LEVEL, "--boards", 60)
    report = programs.json("report", "out", "--bot", "constraint", "--losses", 60)
    blunders = [lesson["blunder"] for lesson in report["lessons"]]
    assert (set(blunders), blunders) == ({True, False}, sorted(blunders, reverse=True))
    few = programs.json("report", "out", "--bot", "constraint", "--losses", 2)["lessons"]
    assert few == report["lessons"][:2]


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
