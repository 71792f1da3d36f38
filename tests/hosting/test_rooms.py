"""`race`, `room` and `bot`, as separate processes that meet in one room."""

import json
import os
import pty
import re
import signal
import subprocess
from contextlib import suppress
from functools import partial

import pytest

from tests.programs import PATIENCE, eventually

QUICK = "--countdown", 0
NPM = dict(os.environ)  # Taken before HOME is replaced, so that npm finds its own settings.


def test_race_seats_the_three_simple_bots_and_keeps_nothing_on_disk(programs):
    races = programs.json("race", "--pace", 0)["races"]
    assert len(races) == 5
    for race in races:
        first = race["standings"][0]
        assert {row["name"] for row in race["standings"]} == {"random", "constraint", "exact"}
        assert race["winner"] == (first["name"] if first["place"] else None)
    assert os.listdir(os.environ["HOME"]) == os.listdir(programs.folder) == []  # noqa: PTH208


@pytest.mark.slow
def test_a_paced_bot_takes_its_time_and_a_log_gets_plain_lines(programs):
    flags = "--level", "intermediate", "--no-guess", "--races", 1, "--records", "kept"
    out, _ = programs.run("race", "[b]x=exact", "--pace", 100, *flags)
    assert "\x1b" not in out
    assert "1  [b]x  cleared in" in out
    (path,) = (programs.folder / "kept").iterdir()
    moves = json.loads(path.read_text())["moves"]
    assert moves[-1]["seconds"] >= sum(len(move["cells"]) for move in moves[1:]) / 100


@pytest.mark.slow
def test_a_rooms_max_pace_holds_a_flat_out_bot(programs):
    flags = "--level", "normal", "--max-pace", 60, "--start-at", 1, "--records", "kept"
    programs.run("room", *QUICK, "--bot", "exact", "--races", 1, *flags)
    (path,) = (programs.folder / "kept").iterdir()
    record = json.loads(path.read_text())
    opens = sum(len(move["cells"]) for move in record["moves"])
    assert record["rules"]["pace"] == 60
    assert record["moves"][-1]["seconds"] >= (opens - 60) / 60


@pytest.mark.slow
def test_a_terminal_gets_live_bars(programs, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    screen, theirs = pty.openpty()
    race = programs.start("race", "--races", 1, "--pace", 200, stdout=theirs)
    os.close(theirs)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", 0) as terminal:
        while data := terminal.read(4096):
            shown += data
    assert race.wait() == 0
    assert b"/202" in shown
    assert b"Standings after 1 race" in shown


@pytest.mark.slow
def test_a_bot_that_breaks_resigns_and_the_race_goes_on(programs):
    bot = programs.write("bad.py", "def move(view): 1 / 0")
    out, err = programs.run("race", bot, "exact", "--level", "expert", "--races", 2, "--pace", 0)
    assert err.count("bad resigns this race: crashed, ZeroDivisionError") == 2
    assert out.count("resigned") == 2


def test_separate_shells_meet_in_a_room_and_the_bots_end_with_it(programs):
    room = programs.start(
        "room", *QUICK, "--bot", "random", "--start-at", 3, "--races", 2, "--json"
    )
    address = room.stderr.readline().strip()
    server, _, code = address.rpartition("/")
    bots = [
        programs.start("bot", "exact", address, "--records", "kept"),
        programs.start("bot", "exact", code.lower(), "--server", server, "--name", "twin"),
    ]
    assert room.wait(PATIENCE) == 0
    out, err = room.stdout.read(), room.stderr.read()
    assert "Only this machine" in err
    assert [len(race["standings"]) for race in json.loads(out)["races"]] == [3, 3]
    for bot in bots:
        assert "Race 2:" in bot.communicate(timeout=PATIENCE)[0]
        assert bot.returncode == 0
    noted = re.findall("Commitment (.*)", err)[1]
    programs.run("verify", f"kept/{code}-2.json", "--commitment", noted)


@pytest.mark.slow
def test_enter_starts_a_race_whose_record_can_then_be_fetched(programs):
    _, server = programs.serve()
    room = programs.start("room", *QUICK, "--server", server, "--bot", "exact", "--json")
    address = room.stderr.readline().strip()
    assert "no race 1" in programs.run("replay", address, code=2)[1]
    print(file=room.stdin, flush=True)
    assert any("  exact  " in line for line in room.stderr)
    assert programs.json("replay", address) == programs.json("replay", "data")
    room.send_signal(signal.SIGINT)
    assert len(json.loads(room.communicate()[0])["races"]) == 1
    assert room.returncode == 130


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.slow
def test_an_interrupted_room_with_its_own_server_tells_its_guests(programs, sent):
    room = programs.start("room")
    guest = programs.start("bot", "exact", room.stdout.readline().strip())
    assert any("Racers: exact" in line for line in room.stdout)
    room.send_signal(sent)
    assert (room.wait(PATIENCE), guest.wait(PATIENCE)) == (130, 0)


@pytest.mark.slow
def test_a_room_with_a_host_flag_runs_its_own_server_though_one_is_set(programs, monkeypatch):
    monkeypatch.setenv("ARENA_SERVER", lasting := programs.serve()[1])
    address = programs.start("room", "--host", "127.0.0.1").stdout.readline()
    assert address.startswith("ws://127.0.0.1:")
    assert not address.startswith(f"{lasting}/")


@pytest.mark.slow
def test_a_scripts_background_bot_ends_quietly_when_killed(programs):
    address = programs.start("room").stdout.readline().strip()
    as_background_job = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    bot = programs.start("bot", "exact", address, preexec_fn=as_background_job)
    assert "has a seat" in bot.stdout.readline()
    bot.terminate()
    assert (bot.wait(PATIENCE), bot.stderr.read()) == (130, "")


def test_ctrl_c_works_while_a_bot_is_still_loading(programs):
    bot = programs.write("slow.py", "open('loading', 'w').close()\nimport time\ntime.sleep(999)")
    race = programs.start("race", bot, "--startup-time", 999)
    eventually((programs.folder / "loading").exists)
    race.send_signal(signal.SIGINT)
    assert (race.wait(PATIENCE), race.stderr.read()) == (130, "")


@pytest.mark.slow
def test_a_restarted_bot_returns_to_its_seat(programs):
    room = programs.start("room")
    address = room.stdout.readline().strip()
    first = programs.start("bot", "exact", address)
    assert "has a seat" in first.stdout.readline()
    assert "has a seat" in programs.start("bot", "exact", address).stdout.readline()
    assert "give each copy its own --name" in first.communicate(timeout=PATIENCE)[0]


@pytest.mark.parametrize(
    ("arguments", "code", "problem"),
    [
        (["race", *["random"] * 11], 2, "a room seats 10"),
        (["room", "--start-at", 11], 2, "give --seats 11"),
        (["room", "--countdown", 61], 2, "countdown"),
        (["bot", "exact", "K7QM3X"], 2, "--server or ARENA_SERVER"),
        (["bot", "exact", "ws://127.0.0.1:1/K7QM3X"], 4, "connection refused"),
    ],
)
def test_a_mistake_gets_its_exit_code_and_a_reason(programs, arguments, code, problem):
    assert problem in programs.run(*arguments, code=code)[1]


@pytest.mark.node
@pytest.mark.parametrize("rules", [[], ["--safe-start", "--no-guess"]])
def test_the_javascript_wire_client_races_the_bundled_bots_and_rebuilds_the_board(programs, rules):
    programs.run("new", "--wire", "wire")
    options = {"cwd": programs.folder / "wire", "capture_output": True, "text": True}
    subprocess.run(["npm", "install", "--no-audit", "--no-fund"], check=True, env=NPM, **options)
    bots = [
        word for bot in ("random", "constraint", "exact", "lookahead") for word in ("--bot", bot)
    ]
    room = programs.start("room", *QUICK, *bots, *rules, "--start-at", 5, "--races", 3, "--json")
    command = ["node", "client.mjs", room.stderr.readline().strip(), "js"]
    client = subprocess.run(command, check=True, timeout=PATIENCE, **options)
    assert client.stdout.count("board verified") == 3
    for race in json.loads(room.communicate()[0])["races"]:
        assert next(row for row in race["standings"] if row["name"] == "js")["opened"] >= 9
