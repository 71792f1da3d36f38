"""What a bot's process starts with, and what is said when it cannot start."""

import os
import signal
from dataclasses import replace

import pytest

from arena.game.errors import Unavailable
from arena.players.preparation import prepare
from arena.players.process.launch import launched, launched_here
from arena.players.sources.arguments import parse_bot
from tests.players.projects import PATIENT, VIEW, first_move, prepared
from tests.programs import eventually, is_alive


@pytest.fixture(autouse=True)
def _in_a_folder(programs, monkeypatch):
    monkeypatch.chdir(programs.folder)


@pytest.mark.parametrize(("asked", "threads"), [(None, 1), ("3", 3)])
def test_a_bot_gets_one_thread_by_default_and_not_our_password(monkeypatch, asked, threads):
    for name in "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS":
        monkeypatch.delenv(name, raising=False)
    if asked:
        monkeypatch.setenv("OMP_NUM_THREADS", asked)
    monkeypatch.setenv("ARENA_PASSWORD", "secret")
    before = dict(os.environ)

    def report(view):
        return int(os.environ["OPENBLAS_NUM_THREADS"]), int("ARENA_PASSWORD" in os.environ)

    assert first_move(report) == (threads, 0)
    assert os.environ == before


def test_numpy_is_seeded_for_each_game_even_if_it_is_first_imported_during_one(programs):
    code = """
        import random
        def move(view):
            import numpy
            return random.randrange(10**9), numpy.random.randint(10**9)
    """
    bot = prepared(programs.write("dice.py", code))
    moves = []
    for launch in launched(bot, PATIENT), launched_here(bot):
        with launch as player:
            moves.append([player.move(replace(VIEW, seed=seed)) for seed in (5, 6, 5)])
    first, second, again = moves[0]
    assert first == again != second
    assert moves[0] == moves[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#!/bin/sh\r\ncat\r\n", r"Windows line endings \(CRLF\)"),
        ("#!/bin/sh\necho no such library >&2; exit 3", "code 3\nno such library"),
    ],
)
@pytest.mark.parametrize("typed", ["./bot", "."])
def test_a_command_that_cannot_start_is_found_before_play(programs, text, cause, typed):
    (programs.folder / programs.write("bot", text)).chmod(0o755)
    with pytest.raises(Unavailable, match=cause):
        prepare(parse_bot(typed), PATIENT, print)


@pytest.mark.slow
def test_a_race_does_not_begin_with_a_command_that_cannot_start(programs):
    out, err = programs.run("race", "exact", "false", code=4)
    assert (out, "cannot start false" in err) == ("", True)


@pytest.mark.slow
def test_a_command_that_aborts_is_not_sent_to_pythons_debugger(programs):
    programs.write("bot.sh", "read turn; kill -ABRT $$")
    out, _ = programs.run("check", "sh bot.sh", code=1)
    assert "signal 6" in out
    assert "--in-process" not in out


@pytest.mark.slow
@pytest.mark.parametrize("stage", ["build", "command"])
def test_ctrl_c_before_play_leaves_no_process(programs, stage):
    settings = {"command": "cat", stage: "sh hang.sh"}
    programs.write("bot/arena.toml", "".join(f'{k} = "{v}"\n' for k, v in settings.items()))
    programs.write("bot/hang.sh", "sleep 99 & echo $! > ../pid; wait")
    run, pid = programs.start("tournament", "bot", "--startup-time", 90), programs.folder / "pid"
    eventually(lambda: pid.exists() and pid.read_text())
    run.send_signal(signal.SIGINT)
    assert run.wait() == 130
    assert eventually(lambda: not is_alive(int(pid.read_text())))
