"""An outage stops a run and costs no game. Where play cannot stop, it is an ordinary fault."""

import sys
from pathlib import Path

import pytest

import arena
from tests.cluster import Cluster
from tests.players.projects import write
from tests.runs.reusing import BOARDS, Run

FIFTH = arena.Simulation("easy", seed="s", board=4).view.seed
PYTHON = f"""
import os
import arena
def move(view):
    if view.seed == {FIFTH} and os.path.exists(os.environ["DOWN"]):
        raise arena.Unavailable("the oracle is asleep")
    return view.closed()[0]
"""
LINES = f"""
import json, os, sys
for line in sys.stdin:
    turn = json.loads(line)
    y, x = divmod("".join(turn["rows"]).index("H"), turn["width"])
    is_down = turn["seed"] == {FIFTH} and os.path.exists(os.environ["DOWN"])
    answer = {{"unavailable": "the oracle is asleep"}} if is_down else {{"open": [[x, y]]}}
    print(json.dumps(answer), flush=True)
"""
AT_IMPORT = "import arena\nraise arena.Unavailable('the oracle is asleep')"
ALWAYS = "import arena\ndef move(view): raise arena.Unavailable('the oracle is asleep')"


@pytest.fixture(autouse=True)
def down(programs, monkeypatch):
    monkeypatch.chdir(programs.folder)
    monkeypatch.setenv("DOWN", str(flag := programs.folder / "down"))
    flag.touch()
    return flag


def stops_and_resumes(bot, down, **options):
    with pytest.raises(arena.Unavailable, match="cannot play for now: the oracle is asleep"):
        Run(bot, **options)
    down.unlink()
    resumed = Run(bot, resume=True, **options)
    assert (resumed.standing.played, resumed.standing.faults) == (BOARDS, 0)
    assert 4 <= resumed.reused < BOARDS


@pytest.mark.parametrize("bot", ["bot.py", f"{sys.executable} lines.py"], ids=["python", "lines"])
def test_an_outage_keeps_the_other_games_and_the_run_resumes(programs, down, bot):
    write(programs, ".", {"bot.py": PYTHON, "lines.py": LINES})
    stops_and_resumes(bot, down)


@pytest.mark.slow
def test_an_interpreter_that_cannot_import_the_arena_can_report_an_outage(programs, down):
    programs.write("broken/msgspec.py", "raise ImportError")
    launcher = f'#!/bin/sh\nPYTHONPATH={programs.folder}/broken exec {sys.executable} "$@"\n'
    checked = PYTHON + "assert not hasattr(arena, '__all__')"
    write(programs, "mine", {"bot.py": checked, "py": launcher, "arena.toml": 'python = "./py"'})
    Path("mine/py").chmod(0o755)
    stops_and_resumes("mine", down)


@pytest.mark.dask
def test_an_outage_on_a_cluster_keeps_the_other_games(programs, down):
    with Cluster(programs.folder / "cluster") as cluster:
        cluster.add_worker()
        stops_and_resumes(programs.write("bot.py", PYTHON), down, scheduler=cluster.address)


@pytest.mark.slow
@pytest.mark.parametrize("code", [AT_IMPORT, ALWAYS])
@pytest.mark.parametrize("command", ["tournament", "review", "check"])
def test_an_outage_is_exit_code_4_with_the_reason(programs, code, command):
    assert "the oracle is asleep" in programs.run(command, programs.write("b.py", code), code=4)[1]


@pytest.mark.slow
def test_an_outage_in_the_first_game_prints_a_command_that_resumes(programs):
    said = programs.run("tournament", programs.write("b.py", ALWAYS), "--out", "out", code=4)[1]
    assert said.endswith("\n  arena tournament b.py --out out --resume\n")


@pytest.mark.slow
def test_in_a_contest_or_a_race_an_outage_is_a_fault(programs):
    programs.write("class/ada.py", PYTHON)
    contest = Run([], entries="class", sandbox=False)
    assert (contest.standing.played, contest.standing.faults) == (BOARDS, 1)
    said = programs.run("race", programs.write("b.py", ALWAYS), "--races", 1, "--pace", 0)[1]
    assert "b resigns this race: crashed, it reported an outage: the oracle is asleep" in said


@pytest.mark.slow
def test_on_a_ladder_an_outage_stops_the_bot_and_loses_no_game(programs):
    address = programs.serve("--ladder", "expert")[1]
    said = programs.run("ladder", programs.write("b.py", ALWAYS), "--server", address, code=4)[1]
    assert "the oracle is asleep" in said
    assert programs.json("ladder", "--server", address)["ladders"][0]["standings"] == []
