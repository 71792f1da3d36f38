"""A saved game is reused only while the arena can vouch for it."""

import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import arena
from arena.tournament.saved_runs import saved_game
from tests.cluster import Cluster
from tests.players.projects import commit, write
from tests.programs import eventually
from tests.tournament.reusing import BOARDS, ON_A_KNOB, QUICK, Run

pytestmark = pytest.mark.slow

READS = "def knob(path='knob.txt'): return open(path).read()" + ON_A_KNOB
LOGS = """
import time
from arena_bots import exact
def move(view):
    if view.turn == 1:
        with open("log.txt", "a") as log:
            print(view.seed, file=log)
        assert open("log.txt").read()
    return exact.move(view)
"""
RANDOM = """
import random
def move(view):
    return random.SystemRandom().choice(view.closed())
"""
NODE_BOT = """
require("readline").createInterface({input: process.stdin}).on("line", (line) => {
  require("fs").appendFileSync("log.txt", "a turn\\n");
  const turn = JSON.parse(line), at = turn.rows.join("").indexOf("H");
  const cell = [at % turn.width, Math.floor(at / turn.width)];
  console.log(JSON.stringify({open: require("./knob.js") === "good" ? [cell] : []}));
});
"""


@pytest.fixture(autouse=True)
def _in_a_folder(programs, monkeypatch):
    monkeypatch.chdir(programs.folder)


def goes_bad(bot, change, **options):
    """The unchanged bot's games are reused. After `change` it resigns them all, and says so."""
    assert Run(bot, **options).standing.resigned == 0
    assert Run(bot, **options).reused == BOARDS
    change()
    after = Run(bot, **options)
    assert (after.reused, after.standing.cleared) == (0, 0)
    assert after.standing.resigned > 0
    return after.notes


@pytest.mark.parametrize("bot", ["net.py", "net.py path=knob.txt"])
def test_a_file_that_a_bot_reads_counts_even_if_its_games_are_trusted(programs, bot):
    write(programs, ".", {"net.py": READS, "knob.txt": "good"})
    notes = goes_bad(bot, lambda: programs.write("knob.txt", "bad"), reuse=bot)
    assert "has changed since it last played here (knob.txt)" in notes


def test_a_file_that_a_bot_looked_for_in_vain_counts_once_it_is_there(programs):
    code = """
def knob():
    try:
        return open("knob.txt").read()
    except FileNotFoundError:
        return "good"
"""
    programs.write("net.py", code + ON_A_KNOB)
    goes_bad("net.py", lambda: programs.write("knob.txt", "bad"), reuse="net")


def test_a_relative_path_is_another_file_from_another_folder(programs, monkeypatch):
    write(programs, ".", {"net.py": READS, "knob.txt": "good", "other/knob.txt": "bad"})
    bot, out = str(programs.folder / "net.py"), programs.folder / "out"
    goes_bad(bot, lambda: monkeypatch.chdir("other"), out=out, reuse="net")


@pytest.mark.java
@pytest.mark.parametrize("sandbox", [False, pytest.param(True, marks=pytest.mark.bubblewrap)])
@pytest.mark.parametrize("importing", ["import fast", "fast = __import__('fa' + 'st')"])
def test_a_compiled_module_counts(programs, sandbox, importing):
    source = """
        #include <Python.h>
        static PyObject *knob(PyObject *self, PyObject *no) { return PyUnicode_FromString(KNOB); }
        static PyMethodDef methods[] = {{"knob", knob, METH_NOARGS}, {0}};
        static PyModuleDef module = {PyModuleDef_HEAD_INIT, "fast", 0, -1, methods};
        PyObject *PyInit_fast(void) { return PyModule_Create(&module); }
    """
    write(programs, ".", {"fast.c": source, "net.py": f"{importing}\nknob = fast.knob{ON_A_KNOB}"})

    def build(knob):
        flags = "-shared", "-fPIC", f'-DKNOB="{knob}"', f"-I{sysconfig.get_path('include')}"
        subprocess.run(["cc", *flags, "-o", "fast.so", "fast.c"], check=True)

    build("good")
    if sandbox and "__import__" in importing:  # What is mounted is listed beforehand.
        with pytest.raises(arena.Unavailable, match="No module named 'fast'"):
            Run("net.py", sandbox=True)
    else:
        goes_bad("net.py", lambda: build("bad"), sandbox=sandbox, reuse="net")


def test_a_module_outside_a_project_counts_in_the_work_tree_and_between_commits(programs):
    code = "import sys; sys.path.insert(0, '../common')\nfrom shared import knob" + ON_A_KNOB
    shared = "def knob(): return {!r}".format
    write(programs, ".", {"mine/bot.py": code, "common/shared.py": shared("good")})
    programs.write(".gitignore", "out")
    commit(programs.folder)
    Run("git:HEAD:mine")
    goes_bad("mine", lambda: programs.write("common/shared.py", shared("bad")), reuse="mine")
    assert Run("git:HEAD:mine").reused == BOARDS
    commit(programs.folder)
    assert Run("git:HEAD:mine", reuse="git:HEAD:mine").standing.cleared == 0


def test_a_projects_games_are_those_of_its_commit(programs):
    commit(write(programs, "mine", {"bot.py": READS, "knob.txt": "good"}))
    Run("mine")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir("mine")
        assert Run("git:HEAD", out="../out").reused == BOARDS


def test_a_library_counts_by_its_version(programs, monkeypatch):
    def install(version, knob):
        metadata = f"Name: knobs\nVersion: {version}\n"
        files = {"knobs/__init__.py": f"def knob(): return {knob!r}"}
        files |= {"knobs-0.dist-info/METADATA": metadata}
        write(programs, "site-packages", files | {"knobs-0.dist-info/RECORD": "\n".join(files)})

    install(1, "good")
    monkeypatch.setenv("PYTHONPATH", str(programs.folder / "site-packages"))
    programs.write("net.py", "from knobs import knob" + ON_A_KNOB)
    assert "the library knobs" in goes_bad("net.py", lambda: install(2, "bad"), reuse="net")


def test_what_cannot_be_seen_is_found_by_playing_again_and_loses_no_game(programs, monkeypatch):
    programs.write("net.py", "import os\ndef knob(): return os.environ['KNOB']" + ON_A_KNOB)
    monkeypatch.setenv("KNOB", "good")
    first = Run("net.py").report
    notes = goes_bad("net.py", lambda: monkeypatch.setenv("KNOB", "bad"))
    assert "net no longer makes the moves of its saved games" in notes
    earlier = programs.json("report", "out", "--run", 1)["standings"][0]
    assert earlier["cleared"] == first.standings[0].cleared > 0
    assert saved_game(Path("out"), run=1, bot=None, board=0)[0].outcome != "resigned"


def test_games_that_were_played_afresh_are_kept_for_their_run(programs):
    programs.write("dice.py", RANDOM)
    first = Run("dice.py").report
    Run("dice.py", afresh="dice")
    programs.run("report", "out", "--run", 1, "--csv", "first.csv")
    opened = [line.split(",")[3] for line in Path("first.csv").read_text().splitlines()[1:]]
    assert opened == [str(row["opened"]) for row in first.games]


@pytest.mark.node
@pytest.mark.parametrize("bot", ["bot.js", "."])
def test_a_javascript_bot_that_logs_is_reused_until_what_it_requires_changes(programs, bot):
    knob = "module.exports = {!r};".format
    write(programs, ".", {"bot.js": NODE_BOT, "knob.js": knob("good")})
    Run(bot)
    assert Run(bot).reused == BOARDS
    programs.write("knob.js", knob("bad"))
    after = Run(bot)
    assert (after.reused, after.standing.resigned > 0) == (0, True)


def test_a_bot_that_does_not_repeat_its_moves_is_reused_only_on_trust(programs):
    programs.write("dice.py", RANDOM)
    Run("dice.py")
    again = Run("dice.py")
    assert (again.reused, "does not repeat its own moves" in again.notes) == (0, True)
    assert Run("dice.py", reuse="dice").report.games == again.report.games


@pytest.mark.bubblewrap
def test_a_bot_that_does_not_repeat_its_moves_is_reused_in_the_sandbox(programs):
    programs.write("dice.py", RANDOM)
    assert [Run("dice.py", sandbox=True).reused for _ in range(2)] == [0, BOARDS]


def test_a_bot_that_does_not_repeat_its_moves_still_resumes(programs):
    def stop_at_five(done, total):
        if done == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        arena.run_tournament([programs.write("dice.py", RANDOM)], **QUICK, progress=stop_at_five)
    assert Run("dice.py", seed=None).reused >= 5


def test_faults_alone_vouch_for_nothing(programs, monkeypatch):
    programs.write("net.py", "import os\ndef knob(): return os.environ['KNOB']" + ON_A_KNOB)
    assert Run("net.py").standing.retired_at == 5
    monkeypatch.setenv("KNOB", "good")
    assert Run("net.py").standing.faults == 0


@pytest.mark.parametrize("bot", ["bot.py", "."])
def test_a_log_is_exempt_only_while_it_is_as_the_bot_left_it(programs, bot):
    write(programs, ".", {"bot.py": LOGS, "log.txt": "From before.\n"})
    assert [Run(bot, jobs=2).reused for _ in range(3)] == [0, BOARDS, BOARDS]
    programs.write("log.txt", "Edited by hand.\n")
    assert [Run(bot).reused for _ in range(2)] == [0, BOARDS]


@pytest.mark.parametrize("folder", ["contextlib.nullcontext('.')", "tempfile.TemporaryDirectory()"])
def test_the_answer_of_a_program_that_the_bot_runs_is_no_edit(programs, folder):
    code = f"""
        import contextlib, subprocess, tempfile
        from arena_bots import exact
        def move(view):
            with {folder} as folder:
                subprocess.run(f"echo {{view.turn}} > answer.txt", shell=True, cwd=folder)
                assert int(open(folder + "/answer.txt").read()) == view.turn
            return exact.move(view)
    """
    bot = programs.write("wrapper.py", code)
    assert [(run.standing.faults, run.reused) for run in map(Run, [bot] * 2)] == [
        (0, 0),
        (0, BOARDS),
    ]


def test_a_file_that_another_bot_writes_is_not_exempt(programs):
    trainer = "def move(view): print('bad', file=open('knob.txt', 'w'), end=''); return []"
    write(programs, ".", {"net.py": READS, "knob.txt": "good", "trainer.py": trainer})
    goes_bad("net.py", lambda: Run("trainer.py"), reuse="net")


def test_a_bot_that_is_edited_before_a_late_fault_restarts_it_stops_the_run(programs):
    code = """
        import os
        from arena import analyze
        def move(view):
            if view.turn > 3:  # It has surely hit a mine by now.
                os.system("echo '# Edited.' >> " + __file__)
                raise RuntimeError
            return max(analyze(view).guesses(), key=lambda guess: guess[1])[0]
    """
    programs.write("net.py", code)
    with pytest.raises(arena.Unavailable, match=r"net\.py, which was edited during the run"):
        Run("net.py", score="expected", level="intermediate")


def test_only_faults_are_retried_and_the_earlier_run_stays_as_it_was(programs, monkeypatch):
    code = """
        import os
        from arena_bots import exact
        games = []
        def move(view):
            games.extend([1] * (view.turn == 1))
            if os.path.exists("outage") or (len(games) > 4 and not os.path.exists("mended")):
                os.makedirs("outage", exist_ok=True)
                raise ConnectionError
            return exact.move(view)
    """
    programs.write("agent.py", code)
    assert Run("agent.py").standing.retired_at == 9
    Path("outage").rename("mended")
    again = Run("agent.py")
    assert again.standing.retired_at == 9
    assert "5 of those ended in a fault; `retry_faults` plays them again" in again.notes
    retried = Run("agent.py", retry_faults=True)
    assert (retried.reused, retried.standing.faults, retried.standing.retired_at) == (4, 0, None)
    assert programs.json("report", "out", "--run", 1)["standings"][0]["faults"] == 5


def test_a_raised_limit_keeps_the_games_that_did_not_meet_the_old_one(programs):
    seed = arena.Simulation("easy", seed="s", board=3).view.seed
    code = f"""
        import time
        from arena_bots import exact
        def move(view):
            time.sleep(1.5 * (view.seed == {seed} and view.turn == 1))
            return exact.move(view)
    """
    programs.write("slow.py", code)
    assert Run("slow.py", move_time=1).standing.faults == 1
    raised = Run("slow.py", move_time=30, memory=4096)
    assert (raised.reused, raised.standing.faults) == (BOARDS - 1, 0)
    assert Run("slow.py", move_time=30, memory=1024).reused == 0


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
arena.run_tournament([sys.argv[1] or bot.move], scheduler=sys.argv[2] or None, **options)
"""


@pytest.mark.parametrize("dask", [False, pytest.param(True, marks=pytest.mark.dask)])
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_bot_resumes_after_kill_9_and_is_then_reused(programs, request, kind, dask):
    slowed = LOGS.replace("    return exact", "        time.sleep(0.01)\n    return exact")
    files = {"bot.py": slowed, "lines.py": LINES, "run.py": SCRIPT, ".gitignore": "cluster"}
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


def has_a_game():
    try:
        return saved_game(Path("out"), run=1, bot=None, board=0)
    except ValueError:
        return False


def test_a_crash_on_a_missing_module_is_played_again_once_it_may_be_there(programs, monkeypatch):
    seed = arena.Simulation("easy", seed="s", board=3).view.seed
    code = f"""
        from arena_bots import exact
        def move(view):
            if view.seed == {seed}:
                import rarely_needed
            return exact.move(view)
    """
    programs.write("net.py", code)
    monkeypatch.setenv("PYTHONPATH", str(programs.folder / "libraries"))
    assert Run("net.py").standing.faults == 1
    programs.write("libraries/rarely_needed.py", "")
    after = Run("net.py")
    assert (after.reused, after.standing.faults) == (BOARDS - 1, 0)


@pytest.mark.parametrize(("call", "score"), [("knob()", "cleared"), ("", "expected")])
def test_a_file_that_only_the_first_process_reads_counts(programs, call, score):
    """That is the trial start, or with no call at import the check for memory."""
    code = f"""
import os, shutil
def knob():
    if not os.path.exists("cache") or os.stat("cache").st_mtime < os.stat("knob.txt").st_mtime:
        shutil.copy("knob.txt", "cache")
    return open("cache").read()
{call}"""
    write(programs, ".", {"net.py": code + ON_A_KNOB, "knob.txt": "good"})
    goes_bad("net.py", lambda: programs.write("knob.txt", "bad"), reuse="net", score=score)


def test_weights_that_the_same_bot_trains_count_where_it_only_reads_them(programs):
    code = """
from pathlib import Path
def knob(train=None):
    if train:
        Path("knob.txt").write_text(train)
    return Path("knob.txt").read_text()
"""
    programs.write("net.py", code + ON_A_KNOB)
    Run("net.py train=good", out=None)
    goes_bad("net.py", lambda: Run("net.py train=bad", out=None), reuse="net")


def test_each_level_of_a_sweep_knows_what_the_bot_read_before_it(programs):
    write(programs, ".", {"net.py": READS, "knob.txt": "good"})
    options = {"boards": BOARDS, "jobs": 1, "out": "out", "seed": "s", "reuse": "net"}
    arena.sweep(["net.py"], ["easy", "9x9/5"], **options)
    programs.write("knob.txt", "bad")
    assert Run("net.py", level="9x9/5", reuse="net").standing.cleared == 0


def test_a_bot_that_is_edited_between_the_levels_of_a_sweep_plays_again(programs):
    code = "def knob(): return {!r}" + ON_A_KNOB
    programs.write("net.py", code.format("good"))

    def edit(done, total):
        programs.write("net.py", code.format("bad"))

    options = {"boards": BOARDS, "jobs": 1, "out": "out", "seed": "s"}
    swept = arena.sweep(["net.py"], ["easy", "9x9/5"], **options, progress=edit)
    assert swept.runs[1].standings[0].resigned == 0
    assert Run("net.py", level="9x9/5", reuse="net").standing.cleared == 0


GENERATES = """
import runpy, tempfile
from pathlib import Path
with tempfile.TemporaryDirectory() as folder:
    Path(folder, "made.py").write_text("def knob(): return 'good'")
    knob = runpy.run_path(folder + "/made.py")["knob"]
"""
ASKS_A_HELPER = """
from subprocess import PIPE, Popen
loop = "while read line; do echo $((n += 1)) > answer.txt; echo; done"
helper = Popen(loop, shell=True, stdin=PIPE, stdout=PIPE, bufsize=0)
def knob():
    helper.stdin.write(b"\\n")
    helper.stdout.readline()
    return int(open("answer.txt").read()) and "good"
"""
LOGS_TO_SQLITE = """
import sqlite3
log = sqlite3.connect("log.db", isolation_level=None)
log.executescript("PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS turns (turn)")
def knob():
    log.execute("INSERT INTO turns VALUES (1)")
    return "good"
"""


@pytest.mark.parametrize("bot", ["bot.py", "."])
@pytest.mark.parametrize(
    "code", [GENERATES, ASKS_A_HELPER, LOGS_TO_SQLITE], ids=["module", "helper", "sqlite"]
)
def test_the_files_that_a_bot_makes_for_itself_are_no_edits(programs, bot, code):
    programs.write("bot.py", code + ON_A_KNOB)
    runs = [Run(bot) for _ in range(3)]
    assert [(run.standing.faults, run.reused) for run in runs] == [(0, 0), *[(0, BOARDS)] * 2]


def test_a_file_that_changes_during_the_run_stops_it_unless_the_bot_is_trusted(programs):
    code = """
import os
def knob():
    os.truncate("knob.txt", os.path.getsize("knob.txt") + 1)  # The arena does not see this write.
    return open("knob.txt").read(4)
knob()
"""
    write(programs, ".", {"net.py": code + ON_A_KNOB, "knob.txt": "good"})
    with pytest.raises(arena.Unavailable, match=r'meant to change, give `reuse="net"`'):
        Run("net.py")
    runs = [Run("net.py", reuse="net") for _ in range(2)]
    assert [(run.reused, "will not be reused" in run.notes) for run in runs] == [(0, True)] * 2
