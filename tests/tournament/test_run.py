"""`run_tournament` and `compare`, called as a script or a notebook calls them."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
import trio

import arena
from arena.runs.results import read_results
from arena_bots import exact
from tests.programs import PATIENCE, eventually, is_alive

QUICK = {"level": "9x9/18", "seed": "s", "jobs": 1}


def without_times(report):
    fields = report if isinstance(report, dict) else json.loads(msgspec.json.encode(report))
    return fields | {"standings": [row | {"seconds": 0} for row in fields["standings"]]}


@pytest.mark.parametrize(
    "options", [{}, {"start": "bot", "first_click": "safe"}, {"start": (0, 2), "no_guess": True}]
)
def test_a_simulation_is_the_tournaments_board_move_for_move(tmp_path, options):
    arena.run_tournament(["exact"], boards=6, out=tmp_path, **QUICK, **options)
    with read_results(tmp_path) as (results, plan):
        for board in range(6):
            game = arena.Simulation("9x9/18", seed="s", board=board, **options)
            while game.status == "playing":
                game.open(exact.move(game.view))
            ours, theirs = game.record(), results.record(plan, plan.entrants[0], board)
            assert [move.cells for move in ours.moves] == [move.cells for move in theirs.moves]
            assert (game.mines, ours.secret) == (theirs.mines, theirs.secret)
            assert game.status == theirs.standings[0].status


@pytest.mark.slow
@pytest.mark.parametrize("score", ["cleared", "expected"])
def test_the_api_and_the_commands_give_the_same_report(programs, score):
    flags = "exact", "constraint", "--level", "9x9/18", "--seed", "s", "--score", score
    report = arena.run_tournament(["exact", "constraint"], boards=30, score=score, **QUICK)
    assert without_times(report) == without_times(
        programs.json("tournament", *flags, "--boards", 30)
    )
    verdict = arena.compare("exact", "constraint", score=score, **QUICK)
    assert without_times(verdict) == without_times(programs.json("compare", *flags))
    assert verdict.verdict == "pass"


def test_the_library_is_silent_from_a_thread_under_a_loop_and_leaves_the_process_alone(capfd):
    def state():
        return dict(os.environ), [signal.getsignal(number) for number in signal.valid_signals()]

    async def under_a_loop():
        return arena.run_tournament({"mine": lambda view: []}, boards=2, level="expert")

    before = state()
    with ThreadPoolExecutor() as threads:
        report = threads.submit(trio.run, under_a_loop).result()
    assert (report.standings[0].bot, report.standings[0].resigned) == ("mine", 2)
    assert (capfd.readouterr(), state()) == (("", ""), before)
    assert "mine resigned 2 of its games" in str(report)


def test_progress_goes_to_a_function_or_to_standard_error(capsys):
    heard = []
    arena.run_tournament(["random"], boards=3, progress=lambda *counts: heard.append(counts))
    assert heard == [(1, 3), (2, 3), (3, 3)]
    report = arena.run_tournament(["random"], boards=1, progress=True)
    assert capsys.readouterr() == (
        "",
        f'To play the same boards again, use `seed="{report.seed}"`\n',
    )


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"bords": 5}, "bords is not an option of this run; the options are level, boards"),
        ({"boards": 0}, "`boards`: expected int >= 1"),
        ({"jobs": "two"}, "`jobs`: expected int"),
        ({"move_time": float("nan")}, "`move_time`"),
        ({"out": 5}, "`out`: expected a path"),
        ({"score": "best"}, "`score` is cleared or expected"),
        ({"score": "expected", "no_guess": True}, "equally likely, but `no_guess`"),
        ({"score": "expected", "boards_from": "x"}, "equally likely, but those of `boards_from`"),
        ({"boards_from": "x", "level": "easy"}, "drop `level`"),
        ({"boards_from": "x", "first_click": "safe"}, "mines laid already"),
        ({"no_worse_than": 100}, "percentage points"),
        ({"afresh": "nobody"}, "no such bot"),
        ({"progress": "yes"}, "`progress`"),
    ],
)
def test_a_bad_option_is_a_value_error_in_the_apis_words(options, problem):
    with pytest.raises(ValueError, match=problem) as raised:
        arena.compare("sh", "sh", **options)
    assert "--" not in str(raised.value)


@pytest.mark.slow
def test_ctrl_c_in_a_script_with_no_main_guard_leaves_no_process(programs):
    script = """
        import os, time, arena
        def stuck(view):
            print(os.getpid(), os.getppid(), file=open("pids", "w"), flush=True)
            time.sleep(99)
        try:
            arena.run_tournament([stuck], boards=1, move_time=99)
        except KeyboardInterrupt:
            print("stopped", flush=True)
            input()
    """
    pids, pipes = programs.folder / "pids", dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    command = sys.executable, programs.write("script.py", script)
    with subprocess.Popen(command, cwd=programs.folder, text=True, **pipes) as run:
        eventually(lambda: pids.exists() and pids.read_text())
        run.send_signal(signal.SIGINT)
        assert run.stdout.readline() == "stopped\n"
        assert not any(is_alive(int(pid)) for pid in pids.read_text().split())
        run.communicate("\n")


@pytest.mark.slow
def test_two_functions_from_notebook_cells_are_compared_in_a_real_kernel(tmp_path):
    from jupyter_client.manager import run_kernel

    cells = [
        "import arena\ndef last(view): return view.closed()[-1]",
        "def careful(view):\n    a = arena.analyze(view)\n    return a.safe or a.safest",
        "arena.compare(careful, last, level='easy', score='expected', seed=1)",
    ]
    shown = []
    with run_kernel(cwd=str(tmp_path), startup_timeout=PATIENCE) as kernel:
        for cell in cells:
            reply = kernel.execute_interactive(cell, timeout=PATIENCE, output_hook=shown.append)
            assert reply["content"]["status"] == "ok", reply["content"]
    (result,) = (m["content"] for m in shown if m["msg_type"] in ("execute_result", "stream"))
    assert "<table>" in result["data"]["text/html"]
    assert "PASS: careful is better than last" in result["data"]["text/plain"]
