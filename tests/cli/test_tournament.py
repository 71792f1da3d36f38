"""`tournament`, `compare`, `report`, `new` and `check`, run as a user runs them."""

import csv
import json
import shlex
import signal

import pytest

from tests.programs import eventually, is_alive

EASY = "--level", "easy"
LOGGING_BOT = """
import random
def move(view):
    if view.turn == 1:
        print(view.seed, file=open("played", "a"), flush=True)
    return random.choice(view.closed())
"""


def game_rows(programs, name):
    with (programs.folder / name).open() as file:
        return [{**row, "seconds": None} for row in csv.DictReader(file)]


def newly_played(programs):
    path = programs.folder / "played"
    count = len(path.read_text().split()) if path.exists() else 0
    path.unlink(missing_ok=True)
    return count


@pytest.mark.slow
def test_the_same_seed_gives_the_same_games_at_any_number_of_jobs(programs):
    bots = programs.write("dice.py", LOGGING_BOT), "random", "constraint", "exact"
    command = "tournament", *bots, *EASY, "--boards", 60, "--seed", "s"
    report = programs.json(*command, "--jobs", 1, "--csv", "one.csv")
    programs.run(*command, "--jobs", 3, "--csv", "three.csv")
    rows = game_rows(programs, "one.csv")
    assert rows == game_rows(programs, "three.csv")
    assert list(rows[0])[:6] == ["bot", "board", "outcome", "opened", "turns", "seconds"]
    for standing in report["standings"]:
        own = [row["outcome"] for row in rows if row["bot"] == standing["bot"]]
        assert (standing["played"], standing["cleared"]) == (60, own.count("cleared"))
        assert standing["bad_luck"] + standing["blunders"] == own.count("exploded")
        assert standing["interval"][0] <= standing["cleared"] / 60 <= standing["interval"][1]
    blunders = {standing["bot"]: standing["blunders"] for standing in report["standings"]}
    assert blunders["exact"] == 0 < blunders["random"]


@pytest.mark.slow
def test_only_what_is_missing_is_played(programs):
    command = "tournament", programs.write("dice.py", LOGGING_BOT), *EASY, "--out", "out"
    _, err = programs.run(*command, "--boards", 10)
    assert newly_played(programs) == 10
    assert f"--seed {programs.json(*command, 'exact', '--boards', 15, '--resume')['seed']}" in err
    assert newly_played(programs) == 5
    programs.run(*command, "--boards", 3, "--afresh", "dice")
    assert newly_played(programs) == 3
    programs.run(*command, "--boards", 4, "--start", "0,0")
    assert newly_played(programs) == 4
    programs.run(*command, "--boards", 2, "--startup-time", 9)
    assert newly_played(programs) == 2
    programs.write("dice.py", LOGGING_BOT + "# edited")
    programs.run(*command, "--boards", 6)
    assert newly_played(programs) == 6


@pytest.mark.parametrize(
    ("sent", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9)]
)
@pytest.mark.slow
def test_an_interrupted_run_leaves_no_process_and_carries_on(programs, sent, code):
    hang_once = """
import os, subprocess, time
first_move, games = move, []
def move(view):
    games.extend([1] * (view.turn == 1))
    if len(games) == 9 and not os.path.exists("pids"):
        grandchild = subprocess.Popen(["sleep", "99"])
        print(os.getppid(), os.getpid(), grandchild.pid, file=open("pids", "w"), flush=True)
        time.sleep(99)
    return first_move(view)
"""
    bot = programs.write("dice.py", LOGGING_BOT + hang_once)
    command = "tournament", bot, "--boards", 20, "--jobs", 1, "--move-time", 99, "--out", "out"
    run = programs.start(*command)
    pids = programs.folder / "pids"
    eventually(lambda: pids.exists() and pids.read_text())
    eventually(lambda: programs.json("report", "out")["boards"] == 8)
    run.send_signal(sent)
    assert "Traceback" not in run.communicate()[1]
    assert run.returncode == code
    eventually(lambda: not any(is_alive(int(pid)) for pid in pids.read_text().split()))

    assert newly_played(programs) == 8
    assert programs.json(*command, "--resume")["boards"] == 20
    assert newly_played(programs) == 12


@pytest.mark.slow
def test_a_bot_that_always_fails_is_stopped_and_costs_only_itself(programs):
    bot = programs.write("bad.py", "def move(view):\n    print('about to fail')\n    1 / 0")
    flags = "--boards", 50, "--out", "out", "--csv", "games.csv"
    out, _ = programs.run("tournament", bot, "exact", *EASY, *flags)
    assert "crashed, ZeroDivisionError" in out
    assert "bad was stopped after 20 games" in out
    good, bad = programs.json("report", "out")["standings"]
    assert (good["faults"], good["played"], good["cleared"] > 30) == (0, 50, True)
    assert (bad["faults"], bad["played"], bad["cleared"], bad["retired_at"]) == (20, 20, 0, 20)
    rows = [row for row in game_rows(programs, "games.csv") if row["bot"] == "bad"]
    assert ["was stopped" in row["reason"] for row in rows] == [False] * 19 + [True]


def test_the_list_of_runs_gives_the_boards_that_a_comparison_played(programs):
    boards = programs.json("compare", "exact", "random", *EASY, "--out", "out")["boards"]
    assert programs.json("report", "out", "--runs")["runs"][0]["boards"] == boards < 100


@pytest.mark.slow
def test_a_bot_that_cannot_start_is_exit_code_4_with_the_cause(programs):
    bot = programs.write("bad.py", "import no_such_module")
    for command in "tournament", "race", "check":
        out, err = programs.run(command, bot, code=4)
        assert (out, "No module named 'no_such_module'" in err) == ("", True)


@pytest.mark.slow
def test_a_run_that_cannot_start_leaves_the_last_runs_output(programs):
    outputs = "--boards", 3, "--out", "out", "--csv", "games.csv"
    first = programs.json("tournament", "exact", *outputs)
    programs.run("tournament", "exact", programs.write("bad.py", "("), *outputs, code=4)
    assert programs.json("report", "out") == first
    assert len(game_rows(programs, "games.csv")) == 3


@pytest.mark.slow
def test_a_broken_bot_never_passes_for_being_no_worse_than_another(programs):
    bot = programs.write("bad.py", "def move(view): 1 / 0")
    out, _ = programs.run("compare", bot, bot, "--no-worse-than", 1, code=1)
    assert out.startswith("FAIL: bad was stopped for faults")


def test_a_closed_pipe_does_not_change_the_verdict(programs):
    run = programs.start("compare", "exact", "random", *EASY)
    run.stdout.close()
    assert run.wait() == 0


@pytest.mark.slow
def test_a_report_is_made_again_and_its_commands_run_the_lost_boards_again(programs):
    flags = "--boards", 30, "--start", "3,3", "--seed", "two words", "--out", "out"
    first = programs.json("tournament", "exact", "constraint", *flags)
    assert programs.json("report", "out", "--losses", 3) == first
    lesson = first["lessons"][-1]
    assert lesson["command"] in programs.run("report", "out")[0]
    out, _ = programs.run(*shlex.split(lesson["command"])[1:])
    assert f"Board {lesson['board']}: exploded" in out

    game = "out", "--bot", lesson["bot"], "--board", lesson["board"]
    last = programs.json("replay", *game)["moves"][-1]
    assert "{},{} was a".format(*last["cell"]) in out
    assert (last["label"] == "needless_risk") == lesson["blunder"]
    assert programs.run("verify", *game)[0].count("ok: ") == 3


@pytest.mark.parametrize(
    ("arguments", "code", "claim"),
    [
        (["exact", "random"], 0, "PASS: exact is better than random"),
        (["random", "exact"], 1, "FAIL: random is worse than exact"),
        (["exact", "exact", "--boards", 50], 3, "UNDECIDED"),
        (
            ["exact", "exact", "--no-worse-than", 2],
            0,
            "is no more than 2 points worse than exact-2",
        ),
    ],
)
@pytest.mark.slow
def test_compare_gives_one_sentence_and_an_exit_code(programs, arguments, code, claim):
    out, _ = programs.run("compare", *arguments, *EASY, "--seed", "s", "--out", "out", code=code)
    report = programs.json("report", "out")
    assert out == report["sentence"] + "\n"
    assert claim in out
    assert f"after {report['boards']} boards" in out
    assert report["boards"] < 500


@pytest.mark.slow
def test_no_guess_boards_are_all_cleared_by_exact(programs):
    (exact,) = programs.json("tournament", "exact", "--no-guess", "--boards", 20)["standings"]
    assert exact["cleared"] == 20


@pytest.mark.slow
def test_boards_come_from_a_file(programs):
    boards = [
        {"width": 4, "height": 4, "start": [0, 0], "mines": [[3, 3]]},
        {"width": 5, "height": 4, "start": [4, 3], "mines": [[1, 0]]},
    ]
    programs.write("boards.jsonl", "\n".join(map(json.dumps, boards)))
    command = "tournament", "exact", "--boards-from", "boards.jsonl"
    programs.run(*command, "--csv", "all.csv", "--out", "out")
    assert [(row["opened"], row["turns"]) for row in game_rows(programs, "all.csv")] == [
        ("15", "0"),
        ("19", "1"),
    ]
    assert programs.json(*command, "--boards", 1)["boards"] == 1
    (programs.folder / "boards.jsonl").unlink()
    assert "came from a file" in programs.run("verify", "out", "--board", 1)[0]


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["tournament", "--level", "3x3/1"], "width must be from 4 to 200"),
        (["tournament", "--start", "30,0"], "off the 30x16 board"),
        (["tournament", "--level", "9x9/50", "--no-guess"], "too long to deal"),
        (["tournament", "--csv", "/dev/null/games.csv"], "cannot write"),
        (["tournament", "--level", "easy", "--level=hard"], "--level takes one value"),
        (["tournament", "--afresh", "nobody"], "no such bot"),
        (["compare", "exact", "random", "--no-worse-than", "nan"], "percentage points"),
        (["report", "nowhere"], "holds no results"),
        (["new", "random.py"], "would hide"),
        (["new", "x" * 300], "cannot write"),
        (["tournament", "sh \udcff"], "not valid UTF-8"),
    ],
)
def test_bad_input_is_exit_code_2_with_the_reason(programs, arguments, problem):
    assert problem in programs.run(*arguments, code=2)[1]


@pytest.mark.parametrize("name", ["mybot.py", pytest.param("mybot.js", marks=pytest.mark.node)])
@pytest.mark.slow
def test_a_starter_works_and_is_never_overwritten(programs, name):
    programs.run("new", name)
    assert "plays by the rules" in programs.run("check", name, *EASY)[0]
    programs.run("compare", name, "random", *EASY)
    assert len(programs.json("race", name, "--races", 2, "--pace", 0)["races"]) == 2
    assert "already exists" in programs.run("new", name, code=2)[1]


def test_check_shows_the_offending_line_and_standard_error(programs):
    programs.write("bot.sh", "read turn; echo 'lost my way' >&2; echo 'open 1 2'; read turn")
    out, _ = programs.run("check", "sh bot.sh", code=1)
    assert "`open 1 2`, which is not JSON" in out
    assert "| lost my way" in out


def test_a_python_bot_can_be_run_under_a_debugger(programs):
    bot = programs.write("bot.py", "def move(view):\n    breakpoint()\n    return []")
    out, _ = programs.run("check", bot, "--board", 7, "--in-process", stdin="p view.mines\nc\n")
    assert "(Pdb) 99" in out
    assert "Board 7: resigned" in out


@pytest.mark.slow
@pytest.mark.parametrize("margin", [0, 90])
def test_nothing_passes_against_a_baseline_that_is_broken(programs, margin):
    bot = programs.write("bad.py", "def move(view): import missing_module")
    flags = *EASY, "--no-worse-than", margin, "--out", "out"
    out, err = programs.run("compare", "exact", bot, *flags, code=4)
    assert (out, "the baseline bad had a fault in 20" in err, "missing_module" in err) == (
        "",
        True,
        True,
    )
    assert programs.json("report", "out")["verdict"] == "undecided"
