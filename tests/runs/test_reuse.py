"""Saved games count only when the user says so, and for a bundled bot."""

import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import arena
from arena.tournament.saved_runs import saved_game
from tests.cluster import Cluster
from tests.players.projects import commit, write
from tests.programs import PATIENCE, eventually
from tests.runs.reusing import BOARDS, ON_A_KNOB, Run, interrupted

READS = "def knob(path='knob.txt'): return open(path).read()" + ON_A_KNOB
LOGS = """
import time
from arena_bots import exact
def move(view):
    if view.turn == 1:
        with open("log.txt", "a") as log:
            print(view.seed, file=log)
    return exact.move(view)
"""
RANDOM = """
import random
def move(view):
    return random.SystemRandom().choice(view.closed())
"""


@pytest.fixture(autouse=True)
def _in_a_folder(programs, monkeypatch):
    monkeypatch.chdir(programs.folder)


def seed_of(board):
    return arena.Simulation("easy", seed="s", board=board).view.seed


def test_a_bot_plays_all_its_games_unless_it_is_bundled_or_reused(programs):
    write(programs, ".", {"net.py": READS, "knob.txt": "good"})
    first = Run(["exact", "net.py"]).report
    assert Run(["exact", "net.py"], reuse="net").reused == 2 * BOARDS
    programs.write("knob.txt", "bad")
    again = Run(["exact", "net.py"])
    assert (again.reused, again.report.standings[1].resigned > 0) == (BOARDS, True)
    earlier = programs.json("report", "out", "--run", 1)["standings"]
    assert [row["cleared"] for row in earlier] == [row.cleared for row in first.standings]


@pytest.mark.slow
def test_reuse_takes_the_games_from_the_last_time_that_the_bot_played_those_boards(programs):
    programs.write("dice.py", RANDOM)
    Run("dice.py")
    last = Run("dice.py").report
    Run("dice.py", seed="other")
    assert Run("renamed=dice.py", reuse="renamed").reused == BOARDS
    assert Run("dice.py", reuse="dice").report.games == last.games
    assert Run("dice.py", reuse="dice", afresh="dice").reused == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "file"),
    [("n=bot.py", "bot.py"), ("n=bot.py path=knob.txt", "knob.txt"), ("n=.", "knob.txt")],
)
def test_reuse_plays_a_bot_again_if_a_listed_file_has_changed(programs, bot, file):
    write(programs, ".", {"bot.py": READS, "knob.txt": "good"})
    assert [Run(bot, reuse="n").reused for _ in range(2)] == [0, BOARDS]
    Path(file).write_text(Path(file).read_text() + "\n")
    assert Run(bot, reuse="n").reused == 0


def test_an_unfinished_run_stops_and_offers_to_resume(programs):
    programs.write("dice.py", RANDOM)
    seed = interrupted("dice.py")
    with pytest.raises(ValueError, match=r"unfinished.*`resume=True`.*dice.*`resume=False`"):
        Run("dice.py", seed=None)
    resumed = Run("dice.py", seed=None, resume=True, boards=BOARDS + 1)
    assert (resumed.report.seed, resumed.reused >= 5) == (seed, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "options"),
    [("n=bot.py", {"resume": False}), ("n=bot.py", {"level": "9x9/11"}), ("n=bot.py path=k", {})],
)
def test_a_new_run_after_an_unfinished_one_gets_a_new_seed(programs, bot, options):
    write(programs, ".", {"bot.py": READS, "knob.txt": "good", "k": "good"})
    seed = interrupted("n=bot.py")
    after = Run(bot, seed=None, **options)
    assert (after.reused, after.report.seed != seed) == (0, True)


def test_an_unfinished_run_of_bundled_bots_carries_on_unasked():
    seed = interrupted("exact")
    after = Run("exact", seed=None)
    assert (after.report.seed, after.reused >= 5) == (seed, True)


@pytest.mark.slow
def test_resume_names_a_changed_file_and_takes_the_users_word_with_reuse(programs):
    write(programs, ".", {"bot.py": LOGS, "log.txt": ""})
    seed = interrupted("my bot=.")
    with pytest.raises(ValueError, match=r'changed since that run began: log.txt.*reuse="my bot"'):
        Run("my bot=.", seed=None, resume=True)
    after = Run("my bot=.", seed=None, resume=True, reuse="my bot")
    assert (after.report.seed, after.reused >= 5) == (seed, True)
    again = Run("my bot=.", seed=None, resume=True, afresh="my bot")
    assert (again.report.seed, again.reused) == (seed, 0)


@pytest.mark.parametrize(
    ("bot", "options", "cause"),
    [
        ("exact", {"level": "9x9/11"}, "which played easy"),
        ("exact", {"seed": "other"}, 'which had `seed="s"`'),
        ("exact", {"boards": 3}, "which had 12 boards"),
        ("random", {}, "which had the bot exact"),
        ("exact=random", {}, "its parameters or its command"),
        ("exact", {"out": None}, "give its folder"),
    ],
)
def test_resume_refuses_another_run_and_says_how_it_differs(bot, options, cause):
    assert Run("exact", resume=True).reused == 0
    with pytest.raises(ValueError, match=cause):
        Run(bot, resume=True, **options)


@pytest.mark.slow
def test_a_functions_games_and_seed_stand_only_on_the_users_word():
    def run(move, **options):
        return Run({"f": move}, seed=None, **options)

    first = run(lambda view: view.closed()[0]).report
    assert run(lambda view: [], reuse="f").report.games == first.games
    assert run(lambda view: [], resume=True).report.games == first.games
    after = run(lambda view: [])
    assert (after.reused, after.report.seed != first.seed) == (0, True)


@pytest.mark.slow
def test_the_command_that_ctrl_c_prints_resumes_and_shows_the_standings(programs):
    programs.write("my bot.py", LOGS.replace("    return", "        time.sleep(0.03)\n    return"))
    flags = "--level", "easy", "--boards", 150, "--out", "out", "--afresh", "my bot", "--no-resume"
    # With one job, board 0 has been counted by the time that board 5 is saved.
    run = programs.start("tournament", "my bot.py", *flags, "--reuse", "my bot", "--jobs", 1)
    eventually(lambda: has_a_game(board=5))
    run.send_signal(signal.SIGINT)
    said = run.communicate(timeout=PATIENCE)[1]
    command = "arena tournament 'my bot.py' --level easy --boards 150 --out out --jobs 1 --resume"
    assert (run.returncode, said.splitlines()[-1].strip()) == (130, command)
    assert "95% interval" in said
    assert "--no-resume" in programs.run(*shlex.split(command)[1:-1], code=2)[1]
    Path("my bot.py").write_text(LOGS)
    assert "--reuse 'my bot'" in programs.run(*shlex.split(command)[1:], code=2)[1]
    assert "Reused" in programs.run(*shlex.split(command)[1:], "--reuse", "my bot")[1]


@pytest.mark.parametrize("bot", ["bot.py", pytest.param(".", marks=pytest.mark.slow)])
def test_an_edit_to_the_source_stops_the_run_before_a_game_is_saved(programs, bot):
    programs.write(
        "bot.py", "def move(view):\n    print('#', file=open(__file__, 'a'))\n    return []\n"
    )
    with pytest.raises(arena.Unavailable, match=r"bot\.py was edited during the run"):
        Run(bot)
    assert not has_a_game()


@pytest.mark.slow
def test_a_raised_limit_plays_again_only_the_games_that_ran_into_it(programs):
    code = f"""
        import time
        from arena_bots import exact
        def move(view):
            assert view.seed != {seed_of(4)}
            time.sleep(1.5 * (view.seed == {seed_of(3)} and view.turn == 1))
            return exact.move(view)
    """
    programs.write("slow.py", code)
    assert Run("slow.py", move_time=1).standing.faults == 2
    assert Run("slow.py", move_time=1, memory=4096, reuse="slow").reused == BOARDS
    raised = Run("slow.py", move_time=30, memory=4096, reuse="slow")
    assert (raised.reused, raised.standing.faults) == (BOARDS - 1, 1)
    assert Run("slow.py", move_time=30, memory=1024, reuse="slow").reused == 0


@pytest.mark.slow
def test_an_entry_that_failed_on_an_import_plays_those_games_again(programs, monkeypatch):
    code = f"""
        from arena import analyze
        def move(view):
            assert view.seed != {seed_of(4)}
            if view.seed == {seed_of(3)}:
                import rarely_needed
            return analyze(view).safe or analyze(view).safest
    """
    programs.write("class/ada.py", code)
    monkeypatch.setenv("PYTHONPATH", str(programs.folder / "libraries"))
    assert Run([], entries="class", sandbox=False).standing.faults == 2
    programs.write("libraries/rarely_needed.py", "")
    after = Run([], entries="class", sandbox=False)
    assert (after.reused, after.standing.faults) == (BOARDS - 1, 1)


@pytest.mark.slow
def test_a_resumed_sweep_counts_no_games_of_the_run_before_it(programs):
    write(programs, ".", {"net.py": READS, "knob.txt": "good"})

    def sweep(**options):
        options |= {"boards": BOARDS, "jobs": 1, "out": "out", "seed": "s"}
        return arena.sweep(["net.py"], ["easy", "9x9/12"], **options)

    def interrupt(done, total):
        raise KeyboardInterrupt

    sweep()
    programs.write("knob.txt", "bad")
    with pytest.raises(KeyboardInterrupt):
        sweep(progress=interrupt)
    assert [run.standings[0].cleared for run in sweep(resume=True).runs] == [0, 0]


@pytest.mark.slow
def test_a_resumed_sweep_keeps_the_games_that_its_earlier_levels_reused(programs):
    programs.write("logs.py", LOGS)
    options = {"boards": 3, "jobs": 1, "out": "out", "seed": "s"}
    levels, ticks = ["easy", "9x9/12"], iter(range(3))

    def interrupt_the_second_level(done, total):
        if next(ticks, None) is None:
            raise KeyboardInterrupt

    arena.sweep(["logs.py"], levels[:1], **options)
    with pytest.raises(KeyboardInterrupt):
        arena.sweep(
            ["logs.py"], levels, reuse="logs", progress=interrupt_the_second_level, **options
        )
    Path("log.txt").write_text("")
    arena.sweep(["logs.py"], levels, resume=True, **options)
    assert len(Path("log.txt").read_text().split()) < 3


KINDS = {
    "file": "bot.py",
    "project": ".",
    "commit": "git:HEAD",
    "command": f"{sys.executable} lines.py",
    "function": None,
    "bundled": "exact",
}
LINES = """
import json, sys
from arena import View
from bot import move
for line in sys.stdin:
    turn = json.loads(line)
    cells = move(View(turn["rows"], turn["mines"], (0, 0), turn["seed"], turn["turn"]))
    print(json.dumps({"open": cells if isinstance(cells, list) else [cells]}), flush=True)
"""
SCRIPT = """
import sys, arena, bot
options = {"level": "intermediate", "boards": 200, "out": "out", "jobs": 2, "progress": True}
options["resume"] = True
arena.run_tournament([sys.argv[1] or bot.move], scheduler=sys.argv[2] or None, **options)
"""


@pytest.mark.slow
@pytest.mark.parametrize("dask", [False, pytest.param(True, marks=pytest.mark.dask)])
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_bot_resumes_after_kill_9(programs, request, kind, dask):
    slowed = LOGS.replace("    return exact", "        time.sleep(0.01)\n    return exact")
    files = {
        "bot.py": slowed,
        "lines.py": LINES,
        "run.py": SCRIPT,
        ".gitignore": "cluster\nlog.txt",
    }
    commit(write(programs, ".", files))
    address = ""
    if dask:
        cluster = Cluster(programs.folder / "cluster").__enter__()
        request.addfinalizer(cluster.__exit__)
        cluster.add_worker(folder=programs.folder)
        address = cluster.address
    command = sys.executable, "run.py", KINDS[kind] or "", address

    def reused():
        said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        return int(said.partition("Reused ")[2].partition(" ")[0] or 0), said

    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as run:
        eventually(lambda: has_a_game() or run.poll() is not None)
        run.send_signal(signal.SIGKILL)
    count, said = reused()
    assert count > 0, said
    count, said = reused()
    assert count == 200, said


def has_a_game(board=0):
    try:
        return saved_game(Path("out"), run=1, bot=None, board=board)
    except ValueError:
        return False
