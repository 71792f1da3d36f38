"""`arena ladder`, as separate processes that may be stopped or killed at any moment."""

import json
import os
import random
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from arena.client import fetch_ladders
from arena.game import bot_seed
from tests.programs import PATIENCE, eventually

# It notes each board that it is shown. A board's seed follows from its commitment.
WITNESS = """
    import time
    from arena_bots import exact

    def move(view):
        with open("seen", "a") as seen:
            print(view.seed, file=seen)
        time.sleep({pause})
        return exact.move(view)
"""


def played(address):
    return sum(row.played for row in fetch_ladders(address).ladders[0].standings)


def boards_seen(programs):
    path = programs.folder / "seen"
    return set(path.read_text().split()) if path.exists() else set()


def test_a_bot_plays_its_games_and_the_standings_show_them(programs, monkeypatch):
    monkeypatch.setenv("ARENA_SERVER", programs.serve("--ladder", "easy")[1])
    out, _ = programs.run("ladder", "exact", "--games", 3, "--name", "[b]old")
    assert "of 3 ranked games" in out
    assert "On the ladder: no rank yet" in out
    ((level, (row,)),) = map(dict.values, programs.json("ladder")["ladders"])
    assert (level, row["name"], row["played"], row["bot"]) == ("easy", "[b]old", 3, True)
    assert "[b]old   bot" in programs.run("ladder")[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "code", "problem"),
    [
        (["exact", "--level", "hard"], 2, "a ladder only for 20x20/80"),
        (["--level", "hard"], 2, "a ladder only for 20x20/80"),
        (["--games", 3], 2, "need a bot"),
        (["--remove", "nobody", "--data", "data"], 2, "nobody on the ladder"),
        (["broken.py"], 4, "broke in 10 games in a row"),
    ],
)
def test_a_mistake_gets_its_exit_code_and_a_reason(programs, arguments, code, problem):
    programs.write("broken.py", "def move(view): 1 / 0")
    _, address = programs.serve("--ladder", "20x20/80")
    _, err = programs.run("ladder", *arguments, "--server", address, code=code)
    assert problem in err


@pytest.mark.slow
def test_ctrl_c_finishes_the_game_in_hand(programs):
    _, address = programs.serve("--ladder", "expert")
    bot = programs.write("witness.py", WITNESS.format(pause=0.05))
    run = programs.start("ladder", bot, "--server", address, start_new_session=True)
    eventually(lambda: boards_seen(programs))
    os.killpg(run.pid, signal.SIGINT)
    out, err = run.communicate(timeout=PATIENCE)
    assert (run.returncode, "resigns" in err) == (130, False)
    assert played(address) == len(boards_seen(programs))
    assert "On the ladder" in out


@pytest.mark.slow
def test_whatever_is_killed_and_when_every_dealt_game_is_counted_once(programs):
    dice, flags = random.Random(0), ("--ladder", "intermediate")
    server, address = programs.serve(*flags)
    command = "ladder", programs.write("witness.py", WITNESS.format(pause=0)), "--server", address
    run = programs.start(*command)
    for _ in range(12):
        before = played(address)
        eventually(lambda before=before: played(address) > before)
        time.sleep(dice.uniform(0, 0.1))
        victims = dice.choice([[server], [server], [run], [run, server]])
        for process in victims:
            process.kill()
            process.wait()
        if server in victims:
            server, _ = programs.serve(*flags, port=address.rpartition(":")[2])
        if run in victims:
            run = programs.start(*command)
    run.kill()
    programs.run(*command, "--games", 1)

    with closing(sqlite3.connect(programs.folder / "data/arena.sqlite")) as database:
        records = [json.loads(text) for (text,) in database.execute("SELECT record FROM records")]
    statuses = [record["standings"][0]["status"] for record in records]
    (row,) = fetch_ladders(address).ladders[0].standings
    assert (row.played, row.cleared) == (len(records), statuses.count("cleared"))
    assert {str(bot_seed(record["commitment"])) for record in records} == boards_seen(programs)
    assert [record["race"] for record in records] == list(range(1, len(records) + 1))
    assert set(statuses) <= {"cleared", "exploded"}
