"""The clock charges a bot for running and for sleeping, but not for waiting for a core."""

import os
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from arena.players import BotKind, BotSpec, prepare
from arena.players.process.clock import Clock
from arena.players.process.in_process import InProcess
from arena.players.process.launch import launched
from arena.players.process.player import Fault
from arena.players.process.usage import Usage
from tests.players.projects import PATIENT, VIEW, prepared


class Machine:
    """A clock, and what the scheduler would tell it."""

    def __init__(self, *, strict=False):
        self.now, self.usage = 0.0, Usage()
        self.clock = Clock(lambda thorough: self.usage, lambda: self.now, strict=strict)

    def passes(self, wall, *, ran=0, waited=0, waiting=0, answered=False):
        self.now += wall
        self.usage = Usage(self.usage.ran + ran, self.usage.waited + waited, waiting)
        return self.clock.overrun(answered=answered)


@pytest.mark.parametrize(
    ("turn", "reason"),
    [
        ({"wall": 0.9, "ran": 0.9}, None),
        ({"wall": 1.1}, "no answer in 1 s"),
        ({"wall": 1.1, "ran": 1.1}, "no answer in 1 s"),
        ({"wall": 9, "ran": 0.9, "waited": 8.1}, None),
        ({"wall": 9, "ran": 0.5, "waited": 7}, "no answer in 1 s"),
        ({"wall": 9, "waiting": 9}, None),
        ({"wall": 9, "waiting": 9, "answered": True}, "no answer in 1 s"),
        ({"wall": 1.1, "ran": 2.2, "waited": 50}, "no answer in 1 s"),
        ({"wall": 21, "waited": 21}, "no answer in 1 s (the machine was busy, and 21 s passed)"),
    ],
)
def test_a_turn_is_charged_for_all_but_its_waiting(turn, reason):
    machine = Machine()
    machine.clock.begin_turn(1)
    assert machine.passes(**turn) == reason


def test_an_entry_is_charged_for_every_core_that_it_uses():
    for strict, reason in (False, None), (True, "no answer in 1 s"):
        machine = Machine(strict=strict)
        machine.clock.begin_turn(1)
        assert machine.passes(0.5, ran=4) == reason


def test_waiting_before_a_turn_buys_no_time_in_it():
    machine = Machine()
    machine.clock.begin_turn(1)
    machine.passes(0.9, waited=0.9)
    machine.clock.begin_turn(1)
    assert machine.passes(1.1) == "no answer in 1 s"


def test_a_games_turns_share_its_time_and_the_next_game_has_its_own():
    machine, reasons = Machine(), []
    for _ in range(2):
        machine.clock.begin_game(1)
        for _ in range(3):
            machine.clock.begin_turn(5)
            reasons.append(machine.passes(2.4, ran=0.4, waited=2, answered=True))
            machine.clock.end_turn()
            machine.now += 60
    assert reasons == [None, None, "it used up its 1 s for the game"] * 2


def spin(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass


def test_a_bot_in_our_process_has_a_budget_too_and_is_not_charged_for_waiting():
    player = InProcess(lambda view: spin(0.02) or time.sleep(0.06) or [], 0.05, game_seconds=0.05)
    for turn in 1, 2, 1, 2:
        player.move(replace(VIEW, turn=turn))
    with pytest.raises(Fault, match=r"used up its 0\.05 s for the game"):
        player.move(replace(VIEW, turn=3))


@pytest.mark.slow
def test_game_time_ends_a_game_that_no_single_move_would(programs):
    programs.write("bot.py", "import time\ndef move(view): time.sleep(9); return []")
    out, _ = programs.run("check", "bot.py", "--game-time", 0.2, "--move-time", 60, code=1)
    assert "it used up its 0.2 s for the game" in out


@pytest.mark.slow
@pytest.mark.skipif(not os.path.isfile("/proc/self/schedstat"), reason="it needs Linux")
def test_a_bot_on_a_crowded_core_does_not_time_out_unless_it_sleeps_or_spins(programs):
    pin = f"import os, time\nos.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    code = """
def move(view):
    end = time.thread_time() + (99 if view.seed == 2 else 0.15)
    time.sleep(99 if view.seed == 1 else 0)
    while time.thread_time() < end: pass
    return []
"""
    bot = prepared(programs.folder / programs.write("bot.py", pin + code))
    crowd = [sys.executable, "-S", "-c", pin + "print(flush=True)\nwhile True: pass"]
    options = {"stdout": subprocess.PIPE, "start_new_session": True}
    with launched(bot, PATIENT._replace(move_seconds=0.3)) as player:
        spinners = [subprocess.Popen(crowd, **options) for _ in range(5)]
        try:
            assert all(spinner.stdout.readline() for spinner in spinners)
            began = time.monotonic()
            assert player.move(VIEW) == []
            assert time.monotonic() - began > 0.3
        finally:
            for spinner in spinners:
                spinner.kill()
                spinner.communicate()
        for seed in 1, 2:
            with pytest.raises(Fault) as fault:
                player.move(replace(VIEW, seed=seed))
            assert fault.value.reason == "no answer in 0.3 s"


# Spinners pile up waiting time, while short-lived children do two seconds of work on their core.
LAUNDERING = """
import os, signal, time
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
def move(view, idle, reaped, at_once):
    for _ in range(2):
        if not os.fork():
            if idle:
                os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
            while True: os.sched_yield()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL if reaped else signal.SIG_IGN)
    for _ in range(80 // at_once):
        done, working = os.pipe()
        for _ in range(at_once):
            if not os.fork():
                while time.process_time() < 0.025: pass
                os._exit(0)
        os.close(working)
        os.read(done, 1)
        for _ in range(at_once * reaped):
            os.wait()
    return []
"""


@pytest.mark.bubblewrap
@pytest.mark.parametrize(("idle", "reaped", "at_once"), [(1, 1, 1), (1, 0, 1), (0, 0, 4)])
def test_an_entry_cannot_hide_its_work_in_short_lived_children(programs, idle, reaped, at_once):
    parameters = f"{idle=}", f"{reaped=}", f"{at_once=}"
    path = str(programs.folder / programs.write("bot.py", LAUNDERING))
    allowance = PATIENT._replace(move_seconds=1, sandbox=True)
    entry = BotSpec("bot", BotKind.ENTRY, (path, ""), path, parameters)
    bot = prepare(entry, allowance, print, trial=False)
    with launched(bot, allowance) as player, pytest.raises(Fault) as fault:
        player.move(VIEW)
    assert fault.value.reason == "no answer in 1 s"
