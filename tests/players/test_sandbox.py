"""What a confined bot can and cannot reach, on files and a listener that these tests make."""

import os
import shutil
import socket
import subprocess
import sys
import threading
from pathlib import Path

import psutil
import pytest

from arena.game.errors import BadInput, Unavailable
from arena.players.process import builds, mounts, sandbox
from arena.players.process.launch import player_for
from arena.players.process.player import Fault
from tests.cli.test_tournament import game_rows
from tests.players.projects import (
    C_BOT,
    JAVA_BOT,
    PACKAGE,
    PATIENT,
    VIEW,
    commit,
    first_move,
    prepared,
    write,
)
from tests.programs import eventually

CONFINED = PATIENT._replace(sandbox=True)
RUSTUP_HOME = os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup"))  # Tests move HOME.
SEED = "a-seed-that-is-kept-secret"
# It looks for each thing, and crashes with the names of those that it found.
SEARCH = """
import glob, os, socket
def anywhere(part, word):
    for path in glob.glob(f"/proc/[0-9]*/{part}"):
        try:
            if word.encode() in open(path, "rb").read():
                return True
        except OSError:
            pass
LOOKS = {
    "file": lambda: open(FOLDER + "/marks.txt").read(),
    "rival": lambda: open(FOLDER + "/rival.py").read(),
    "results": lambda: os.stat(FOLDER + "/results/results.sqlite"),
    "network": lambda: socket.create_connection(("127.0.0.1", PORT), 5),
    "environment": lambda: os.environ["TEACHERS_TOKEN"],
    "environments": lambda: anywhere("environ", "TEACHERS_" + "TOKEN"),
    "seed": lambda: anywhere("cmdline", "a-seed-that-" + "is-kept-secret"),
    "processes": lambda: os.stat(f"/proc/{TEST_PID}"),
    "writing": lambda: open(__file__, "a"),
    "space": lambda: os.statvfs("/tmp").f_blocks * os.statvfs("/tmp").f_frsize > 2**27,
}
def found():
    for name, look in LOOKS.items():
        try:
            if look():
                yield name
        except (OSError, KeyError):
            pass
def move(view):
    open("/tmp/scratch" if __file__.startswith("/bot") else os.devnull, "w").write("mine")
    raise Exception("found: " + " ".join(found()))
"""
EVERYTHING = "file rival results network environment environments seed processes writing space"


@pytest.fixture(autouse=True)
def _in_a_folder(programs, monkeypatch):
    monkeypatch.chdir(programs.folder)


@pytest.fixture
def search(programs, monkeypatch):
    """The text of a bot that searches for what this fixture sets out."""
    programs.write("marks.txt", "A+")
    programs.write("rival.py", "def move(view): return []")
    monkeypatch.setenv("TEACHERS_TOKEN", "secret")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        facts = str(programs.folder), listener.getsockname()[1], os.getpid()
        yield f"FOLDER, PORT, TEST_PID = {facts}{SEARCH}"


def survivors(word):
    found = psutil.process_iter(["cmdline"])
    return [process for process in found if word in (process.info["cmdline"] or [])]


@pytest.mark.bubblewrap
@pytest.mark.parametrize("typed", ["entry/bot.py", "entry"])
def test_a_bot_finds_everything_without_the_sandbox_and_nothing_with_it(programs, search, typed):
    programs.write("entry/bot.py", search)

    def findings(*flags):
        command = "tournament", typed, "--boards", 1, "--seed", SEED, "--out", "results"
        (fault,) = programs.json(*command, *flags)["first_faults"]
        return fault["reason"].partition("found:")[2].split()

    assert findings() == EVERYTHING.split()
    assert findings("--sandbox") == []


@pytest.mark.bubblewrap
def test_a_build_is_confined_too_and_works_on_a_copy(programs, search):
    build = "touch made && python bot.py"
    files = {"arena.toml": f'build = "{build}"', "bot.py": search + "exit(f'{[*found()]}')"}
    folder = write(programs, "entry", files)
    with pytest.raises(Unavailable, match=r"\| \['writing', 'space'\]$"):
        prepared("entry", CONFINED)
    assert not (folder / "made").exists()


@pytest.mark.bubblewrap
def test_a_build_that_hangs_is_ended(programs, monkeypatch):
    monkeypatch.setattr(builds, "CONFINED_BUILD_SECONDS", 0.5)
    programs.write("entry/arena.toml", 'command = "cat"\nbuild = "setsid sleep 97.1 & sleep 97.1"')
    with pytest.raises(Unavailable, match=r"took over 0\.5 seconds"):
        prepared("entry", CONFINED)
    assert eventually(lambda: not survivors("97.1"))


@pytest.mark.bubblewrap
def test_links_and_paths_cannot_reach_outside(programs):
    programs.write("marks.txt", "3")
    folder = write(programs, "entry", PACKAGE)
    (folder / "data.txt").unlink()
    (folder / "data.txt").symlink_to("../marks.txt")
    assert first_move("entry") == (3, 2)
    with pytest.raises(BadInput, match=r"data\.txt is a link to outside"):
        first_move("entry", CONFINED)
    write(programs, "theirs", {"pyvenv.cfg": "", "bin/python": ""})
    write(programs, "other", {"arena.toml": 'python = "../theirs/bin/python"', "bot.py": ""})
    with pytest.raises(BadInput, match="inside the project"):
        first_move("other", CONFINED)


@pytest.mark.bubblewrap
def test_every_kind_of_bot_plays_confined(programs):
    write(programs, ".", PACKAGE | {".gitignore": ".venv"})
    programs.write("arena.toml", PACKAGE["arena.toml"] + '\npython = ".venv/bin/python"')
    programs.write("lone.py", "from solver.numbers import Y\ndef move(view): return 1, Y")
    programs.write("bot.sh", "read turn; echo '{\"open\": [[1, 2]]}'")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", ".venv"], check=True)
    commit(programs.folder)
    for bot in ".", "git:HEAD", "lone.py", "sh bot.sh", lambda view: (1, 2):
        assert first_move(bot, CONFINED) == (1, 2)
    programs.run("race", "lone.py", "--sandbox", "--races", 1, "--pace", 0)


@pytest.mark.bubblewrap
@pytest.mark.parametrize(
    ("misdeed", "reason"),
    [
        ("bytearray(2**30)", "out of memory"),
        ("[subprocess.Popen(['sleep', '98']) for _ in range(300)], time.sleep(30)", "256|Errno 11"),
    ],
)
def test_memory_and_processes_are_capped(programs, misdeed, reason):
    programs.write("bot.py", f"import subprocess, time\ndef move(view): {misdeed}")
    with pytest.raises(Fault) as fault:
        first_move("bot.py", CONFINED._replace(memory_mb=300))
    assert any(word in fault.value.reason for word in reason.split("|"))


@pytest.mark.bubblewrap
def test_nothing_outlives_an_arena_that_is_killed(programs):
    code = """
        import subprocess, time
        def move(view):
            subprocess.Popen(["sleep", "96.1"], start_new_session=True, env={})
            time.sleep(96)
    """
    run = programs.start("check", programs.write("bot.py", code), "--sandbox", "--move-time", 90)
    eventually(lambda: survivors("96.1"))
    run.kill()
    assert eventually(lambda: not survivors("96.1"))


@pytest.mark.bubblewrap
def test_a_bot_outlives_the_thread_that_started_it(programs):
    programs.write("bot.py", "import time\ndef move(view): time.sleep(0.3); return 1, 2")
    player = player_for(prepared("bot.py", CONFINED), CONFINED)
    starter = threading.Thread(target=player.start)
    starter.start()
    starter.join()
    try:
        assert player.move(VIEW) == [(1, 2)]
    finally:
        player.stop()


@pytest.mark.bubblewrap
@pytest.mark.java
@pytest.mark.node
def test_four_languages_play_the_same_games_confined_as_unconfined(programs):
    programs.run("new", "python.py")
    programs.run("new", "js/bot.js")
    write(programs, "c", C_BOT)
    write(programs, "jvm", JAVA_BOT)
    command = "tournament", "python.py", "js", "c", "jvm", "--level", "easy", "--boards", 20
    for name, flags in ("confined.csv", ["--sandbox"]), ("free.csv", []):
        report = programs.json(*command, "--seed", SEED, "--jobs", 1, "--csv", name, *flags)
        assert report["first_faults"] == []
    assert game_rows(programs, "confined.csv") == game_rows(programs, "free.csv")


@pytest.mark.bubblewrap
def test_a_bot_has_a_user_name_and_cannot_read_our_paths_in_the_command_line(programs):
    code = """
        import getpass
        def move(view):
            raise Exception(getpass.getuser() + " " + open("/proc/1/cmdline").read())
    """
    with pytest.raises(Fault, match=r"Exception: bot .*bwrap") as fault:
        first_move(programs.write("bot.py", code), CONFINED)
    assert programs.folder.name not in fault.value.stderr


@pytest.mark.bubblewrap
def test_an_editable_install_is_shown_without_the_project_around_it(programs, monkeypatch):
    origin = '{"url": "file:///", "dir_info": {"editable": true}}'
    info = {"METADATA": "Name: course-kit\nVersion: 1", "direct_url.json": origin}
    write(programs, "kit/course_kit-1.dist-info", info)
    kit = write(programs, "kit", {"course_kit/__init__.py": "X = 1", "solution.py": ""})
    monkeypatch.syspath_prepend(kit)
    monkeypatch.setattr(mounts, "_editable_packages", mounts._editable_packages.__wrapped__)
    code = f"""
        import os, sys
        sys.path.append({str(kit)!r})  # As the install's .pth file would.
        import course_kit
        def move(view): return course_kit.X, len(os.listdir({str(kit)!r}))
    """
    assert first_move(programs.write("bot.py", code), CONFINED) == (1, 1)


def test_a_withheld_package_is_covered_wherever_it_is_shown(programs):
    package = Path(sandbox.__file__).parents[2]
    (programs.folder / "lib64").symlink_to(package.parent)
    shown = [mounts.Mount(str(package), "/lib/arena"), mounts.Mount("lib64", "/lib64")]
    covered = [mount.inside for mount in mounts.hiding_mounts(["arena.engine"], shown)]
    assert covered == ["/lib/arena/engine", "/lib64/arena/engine"]


@pytest.mark.bubblewrap
@pytest.mark.parametrize(
    ("compiler", "build", "source"),
    [
        (
            "rustc",
            "true && rustc -o bot bot.rs",
            "fn main() { for _ in std::io::stdin().lines() {"
            'println!(r#"{{"open": [[1, 2]]}}"#) } }',
        ),
        (
            "go",
            "go build -o bot bot.go",
            'package main\nimport ("fmt"; _ "encoding/json")\n'
            'func main() { var s string; fmt.Scanln(&s); fmt.Println(`{"open": [[1, 2]]}`) }',
        ),
    ],
    ids=["rust", "go"],
)
def test_rust_and_go_find_their_installations(programs, monkeypatch, compiler, build, source):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    monkeypatch.setenv("RUSTUP_HOME", RUSTUP_HOME)
    mounts._toolchain.cache_clear()
    monkeypatch.setattr(builds, "CONFINED_BUILD_SECONDS", 600)
    settings = f'command = "./bot"\nbuild = "{build}"'
    write(programs, "entry", {"arena.toml": settings, build.split()[-1]: source})
    assert first_move("entry", CONFINED) == (1, 2)


@pytest.mark.bubblewrap
def test_a_build_has_more_scratch_space_than_a_bot(programs):
    build = "head -c 100000000 /dev/zero > /tmp/big"
    write(
        programs, "entry", PACKAGE | {"arena.toml": f'{PACKAGE["arena.toml"]}\nbuild = "{build}"'}
    )
    assert first_move("entry", CONFINED) == (1, 2)


@pytest.mark.bubblewrap
def test_a_seed_that_could_be_guessed_is_warned_of(programs):
    _, err = programs.run("tournament", "random", "--boards", 1, "--seed", "demo", "--sandbox")
    assert "can guess a seed" in err


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the remedy is to use Linux")
@pytest.mark.parametrize(
    ("stand_in", "remedy"),
    [
        (None, "apt install bubblewrap"),
        ("echo 'uid map: denied' >&2; exit 1", "denied\n.*sysctl"),
        ("echo 'bwrap: Unknown option --disable-userns' >&2; exit 1", "22.04.*conda install"),
    ],
)
def test_without_a_sandbox_nothing_runs_and_the_remedy_is_named(
    programs, monkeypatch, stand_in, remedy
):
    programs.write("bot.py", "open('ran', 'w')")
    if stand_in:
        (write(programs, "path", {"bwrap": f"#!/bin/sh\n{stand_in}"}) / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(programs.folder / "path"))
    sandbox.require_sandbox.cache_clear()
    with pytest.raises(sandbox.NoSandbox, match=remedy):
        first_move("bot.py", CONFINED)
    assert not (programs.folder / "ran").exists()
