"""A broken bot, in a real child process, loses one game with a reason and is restarted."""

import re
import shlex
import sys
import textwrap

import pytest

from arena import analyze
from arena.game import Level
from arena.game.allowance import Allowance
from arena.game.errors import Unavailable
from arena.players.process.in_process import InProcess
from arena.players.process.launch import launched
from arena.players.sources.arguments import parse_bot
from arena.runs.game import play_game
from arena.simulation import Fixture, tournament_rules
from tests.programs import eventually, is_alive

BOARD = Fixture(0, tournament_rules(Level(30, 16, 99)), b"secret", (3, 3), None)
GENEROUS = Allowance(move_seconds=60, startup_seconds=60, memory_mb=300)

# Each bot plays its second turn as `{}` says, but only in the first process that runs it.
COMMAND = """
import re
import json, os, subprocess, sys, time
for line in sys.stdin:
    turn = json.loads(line)
    closed = [[x, y] for y, row in enumerate(turn["rows"]) for x, c in enumerate(row) if c == "H"]
    if turn["turn"] == 1:
        print(json.dumps({{"open": [SAFE], "note": "ignored"}}), flush=True)
        continue
    if not os.path.exists("broke"):
        open("broke", "w").close()
{}
    print('\\n{{"open": []}}', flush=True)
"""
PYTHON = """
import re
import os, subprocess, sys, time
def move(view):
    if view.turn == 1:
        return SAFE
    if not os.path.exists("broke"):
        open("broke", "w").close()
{}
    return []
"""
# The runner answers on descriptor 4.
FORGERY = """os.write(4, b'{"open": [], "fault": ["cleared", ""]}\\n'); time.sleep(99)"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def bot_file(template, misdeed, tmp_path):
    safe = []
    spy = InProcess(lambda view: safe.extend(analyze(view).safe) or [])
    play_game("spy", spy, BOARD, keep_record=False)
    code = template.format(textwrap.indent(misdeed, " " * 8)).replace("SAFE", str(list(safe[0])))
    (tmp_path / "bot.py").write_text(code)
    return parse_bot("bot.py" if template is PYTHON else f"{shlex.quote(sys.executable)} bot.py")


def two_games(bot, allowance=GENEROUS):
    with launched(bot, allowance) as player:
        return [play_game("bot", player, BOARD, keep_record=False) for _ in range(2)]


@pytest.mark.parametrize(
    ("template", "misdeed", "outcome", "reason"),
    [
        (COMMAND, "sys.exit(3)", "crashed", "exited with code 3"),
        (COMMAND, "os.kill(os.getpid(), 9)", "crashed", "signal 9"),
        (COMMAND, "subprocess.Popen(['sleep', '99']); os._exit(1)", "crashed", "code 1"),
        (COMMAND, "print('thinking\\x1b[2J')", "illegal", r"`thinking\x1b[2J`, which is not JSON"),
        (COMMAND, "os.write(1, b'\\xff\\n')", "illegal", "not JSON"),
        (COMMAND, "print('[' * 99999)", "illegal", "it wrote `[[["),
        (COMMAND, "print('{\"open\": [1, 2]}')", "illegal", "open[0]: expected array"),
        (COMMAND, "print('{\"move\": []}')", "illegal", "open is missing"),
        (COMMAND, "while True: sys.stdout.write('x' * 9999)", "illegal", "endless line"),
        (COMMAND, "print('{\"open\": [[30, 0]]}')", "illegal", "[30, 0] is off the 30x16 board"),
        (COMMAND, "print('{\"open\": [[3, 3]]}')", "illegal", "opens nothing new"),
        (COMMAND, "hog = bytearray(2**30)", "crashed", "out of memory (the limit is 300 MB)"),
        (PYTHON, "raise KeyError('oops')", "crashed", "KeyError: 'oops'"),
        (PYTHON, "sys.exit()", "crashed", "SystemExit"),
        (PYTHON, "os._exit(0)", "crashed", "exited with code 0"),
        (PYTHON, FORGERY, "illegal", "fault[0]"),
        (PYTHON, "input()", "crashed", "EOFError"),
        (PYTHON, "return None", "illegal", "it returned None"),
        (PYTHON, "return (0.5, 1)", "illegal", "it returned (0.5, 1)"),
        (PYTHON, "return (-1, 0)", "illegal", "off the 30x16 board"),
        (PYTHON, "hog = bytearray(2**30)", "crashed", "out of memory"),
    ],
    ids=lambda value: {COMMAND: "command", PYTHON: "python"}.get(value),
)
def test_a_fault_loses_that_game_only(tmp_path, template, misdeed, outcome, reason):
    broken, next_game = two_games(bot_file(template, misdeed, tmp_path))
    assert (broken.outcome, broken.turns) == (outcome, 2)
    assert reason in broken.reason
    assert (next_game.outcome, next_game.turns) == ("resigned", 2)


@pytest.mark.parametrize("template", [COMMAND, PYTHON], ids=["command", "python"])
@pytest.mark.slow
def test_a_hang_times_out_and_its_late_answer_is_never_taken(tmp_path, template):
    late = "print('{\"open\": [[99, 99]]}', flush=True)" if template is COMMAND else "return 99, 99"
    bot = bot_file(template, f"time.sleep(1.5); {late}", tmp_path)
    broken, next_game = two_games(bot, GENEROUS._replace(move_seconds=1))
    assert (broken.outcome, broken.reason) == ("timeout", "no answer in 1 s")
    assert next_game.outcome == "resigned"


@pytest.mark.parametrize(("turn", "outcome"), [(1, "illegal"), (2, "resigned")])
def test_a_second_answer_is_taken_for_no_later_turn_and_costs_no_later_game(
    tmp_path, turn, outcome
):
    bot = bot_file(COMMAND, "pass", tmp_path)
    answer = {1: '"ignored"})', 2: """[]}'"""}[turn]
    path = tmp_path / "bot.py"
    path.write_text(path.read_text().replace(answer, answer + """ + '\\n{"open": [[0, 9]]}'"""))
    assert [(game.outcome, game.turns) for game in two_games(bot)] == [(outcome, 2)] * 2


@pytest.mark.parametrize(
    ("template", "flood"),
    [
        (COMMAND, "sys.stderr.write('x' * 20_000_000)"),
        (PYTHON, "print('x' * 9_000_000); os.system('echo hi')"),
    ],
    ids=["command", "python"],
)
def test_flooding_standard_error_or_printing_blocks_nothing(tmp_path, template, flood):
    assert two_games(bot_file(template, flood, tmp_path))[0].outcome == "resigned"


@pytest.mark.parametrize("template", [COMMAND, PYTHON], ids=["command", "python"])
@pytest.mark.slow
def test_start_up_has_its_own_time(tmp_path, template):
    bot = bot_file(template, "pass", tmp_path)
    path = tmp_path / "bot.py"
    path.write_text("import time; time.sleep(1.2)" + path.read_text())
    assert two_games(bot, GENEROUS._replace(move_seconds=1))[0].outcome == "resigned"


@pytest.mark.parametrize("own_session", [False, True])
def test_no_grandchild_outlives_its_bot(tmp_path, own_session):
    if own_session and sys.platform != "linux":
        pytest.skip("only Linux shows a process that has left its group")
    spawn = f"subprocess.Popen(['sleep', '99'], start_new_session={own_session})"
    two_games(bot_file(PYTHON, f"open('pid', 'w').write(str({spawn}.pid))", tmp_path))
    assert eventually(lambda: not is_alive(int((tmp_path / "pid").read_text())))


@pytest.mark.parametrize(
    ("code", "argument", "cause"),
    [
        ("def move(view)\n", "bot.py", "SyntaxError"),
        ("import no_such_module\n", "bot.py", "No module named 'no_such_module'"),
        ("def one(view): ...\ndef two(view): ...\n", "bot.py", r"needs a function `move\(view\)`"),
        ("def move(view)\n", f"{sys.executable} bot.py", "SyntaxError"),
        ("", f"{sys.executable} missing.py", "No such file"),
        ("", "missing.py", "no such file or program"),
        ("", "exatc", "the installed bots are .*exact"),
    ],
)
def test_a_bot_that_cannot_start_is_reported_with_the_cause(tmp_path, code, argument, cause):
    (tmp_path / "bot.py").write_text(code)
    with pytest.raises(Unavailable, match=cause):
        two_games(parse_bot(argument))


def test_a_python_bot_that_never_finishes_loading_cannot_start(tmp_path):
    (tmp_path / "bot.py").write_text("while True: pass")
    with pytest.raises(Unavailable, match=r"no answer in 0\.2 s"):
        two_games(parse_bot("bot.py"), Allowance(startup_seconds=0.2))


@pytest.mark.java
@pytest.mark.parametrize("heap", ["-Xmx4g", "-Xms4g", "-Xmx32m"])
def test_a_jvm_that_runs_out_of_memory_has_crashed_and_leaves_no_log(programs, heap):
    source = """
        public class Bot {
            public static void main(String[] words) {
                new java.util.Scanner(System.in).nextLine();
                var kept = new java.util.ArrayList<byte[]>();
                while (true) kept.add(new byte[1 << 24]);
            }
        }
    """
    programs.write("mine/Bot.java", source)
    programs.write("mine/arena.toml", f'command = "java {heap} Bot"\nbuild = "javac Bot.java"')
    report = programs.json("tournament", "mine", "--boards", 1, "--memory", 900, "--move-time", 60)
    (fault,) = report["first_faults"]
    assert fault["outcome"] == "crashed"
    assert re.search("out of memory .* --memory.* -Xmx", fault["reason"])
    assert not list(programs.folder.rglob("hs_err*"))
