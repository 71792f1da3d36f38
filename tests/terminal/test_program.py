"""The real program, in a pseudo-terminal."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from arena import analyze
from arena.storage.directories import data_directory
from tests.relay import Relay
from tests.terminal.desk import CENTRE, EASY, set_up
from tests.terminal.emulator import DRAG, LEFT, RIGHT, Emulator
from tests.terminal.seeded import Known

MINE = EASY.mines[0]
RACE = Known("easy")


@contextmanager
def solo(home, assist="off", **variables):
    set_up(assist=assist)
    with Emulator(home, "play", **variables) as term:
        term.sees("New game")
        term.press("n")
        term.sees("Open any cell")
        term.press(" ")
        term.wait(lambda: term.is_open(CENTRE) and not term.shows("Open any cell"))
        yield term


@contextmanager
def hosted_room(home):
    """The address of a room that starts a race as soon as one racer is in it."""
    flags = "--port", "0", "--start-at", "1", "--countdown", "0"
    with Emulator(home, "room", *flags) as host:
        host.sees("Join with")
        yield re.search(r"ws://\S+", host.text)[0]


def flag(term, cell):
    term.click(*term.spot(cell), RIGHT)
    term.wait(lambda: term.label(cell) in ("⚑", "F") and term.shows(" 9 "))


def is_restored(term):
    """Whether echo, the main screen, the mouse and the cursor are as they were."""
    last = dict(re.findall(rb"\x1b\[\?(1049|1000|1002|25)([hl])", term.output))
    wanted = {b"1049": b"l", b"1000": b"l", b"1002": b"l", b"25": b"h"}
    return last == wanted and term.modes == term.modes_before


def test_a_game_is_won_with_the_mouse(home):
    with solo(home) as term:
        for spot in list(map(term.spot, EASY.solution)):
            term.click(*spot)
        term.sees("B-)", "A new best time!")
        term.press("j")
        term.sees("Another game?")
        assert term.cells_showing("⚑") == EASY.mines


@pytest.mark.slow
def test_a_game_is_lost_with_the_keys_and_can_be_replayed(home):
    with solo(home) as term:
        term.press(*["left"] * 4, *"kkkk", *["right"] * MINE[0], *["down"] * MINE[1], "enter")
        term.sees("X-(", "You hit a mine", "Another game?")
        assert term.cells_showing("✱") == EASY.mines[1:]
    with Emulator(home, "replay", "--no-costs") as term:
        term.sees("Move 1 of 2")
        term.press("end")
        term.sees("Lost at move 2", "Proven safe: 1.")
        term.press("q")
        assert term.exit_code() == 0


@pytest.mark.parametrize("ending", ["quit", pytest.param("kill", marks=pytest.mark.slow)])
@pytest.mark.slow
def test_a_game_is_continued_with_its_marks(home, ending):
    with solo(home) as term:
        flag(term, MINE)
        board = term.labels()
        if ending == "kill":
            term.kill()
        else:
            term.press("esc")
            term.sees("Continue")
            term.press("esc")
            assert term.exit_code() == 0
            assert is_restored(term)
    with Emulator(home, "play") as term:
        term.sees("Continue")
        term.press("enter")
        term.wait(lambda: term.labels() == board)


def test_guard_warns_of_a_mine(home):
    with solo(home, "guard") as term:
        term.click(*term.spot(analyze(term.view(mines=10)).mines[0]))
        term.sees("Guard: that cell is certainly a mine")
        term.press("n")
        term.wait(lambda: not term.shows("Guard:"))
        assert term.shows(":-)")


@pytest.mark.slow
def test_holding_the_button_marks_and_dragging_does_not(home):
    with solo(home) as term:
        other = EASY.mines[-1]
        term.mouse(LEFT, *term.spot(other))
        term.mouse(DRAG, *term.spot(CENTRE))
        term.mouse(LEFT, *term.spot(other), release=True)
        term.mouse(LEFT, *term.spot(MINE))
        term.wait(lambda: term.shows(":-O") and term.label(MINE) == "⚑")
        term.mouse(LEFT, *term.spot(MINE), release=True)
        term.sees("⚑ 9 ", ":-)")
        assert term.label(other) == "·"


@pytest.mark.slow
def test_a_race_is_won_against_a_bot_with_a_wide_name(home):
    set_up()
    with Emulator(home, "play", "--against", "地雷ボット=exact", "--pace", "0.001") as term:
        term.sees("Go!", "地雷ボット")
        (right_edge,) = {row.index("%") for row in term.grid if "%" in row}
        assert right_edge < 80
        for spot in list(map(term.spot, RACE.solution)):
            term.click(*spot)
        term.sees("You cleared the board!", "done")


@pytest.mark.slow
def test_what_the_engine_says_as_a_bot_loads_it_is_a_notice_on_the_screen(home):
    set_up()
    with Emulator(home, "play", "--against", "search", NUMBA_DISABLE_JIT="1") as term:
        term.sees("Go!", "NUMBA_DISABLE_JIT is set")
        term.press("j")
        term.wait(lambda: not term.shows("DISABLE_JIT"))
        assert b"slower.\r\n" not in term.output


@pytest.mark.slow
def test_a_race_lost_to_a_bot_leaves_a_record_that_verifies(home):
    set_up(no_guess=True)
    with Emulator(home, "play", "--against", "exact", "--pace", "0") as term:
        term.sees("Go!")
        term.press("x", "y")
        term.sees("exact wins", ".json")
    (record,) = (data_directory() / "records").iterdir()
    with Emulator(home, "verify", str(record)) as term:
        assert term.exit_code() == 0


@pytest.mark.slow
def test_a_dropped_connection_shows_itself_and_heals_while_another_watches(home):
    set_up()
    with (
        hosted_room(home) as address,
        Relay(address) as relay,
        Emulator(home, "play", address[-6:], "--server", relay.address) as term,
        Emulator(home, "watch", address, "--name", "eve") as watcher,
    ):
        term.sees("Go!")
        relay.cut()
        term.sees("Connection lost")
        watcher.sees("away")
        relay.up = True
        term.wait(lambda: not term.shows("Connection lost"))
        term.press(" ")
        term.wait(lambda: term.is_open(RACE.start))
        watcher.sees("━")
        watcher.press("ctrl c")
        assert watcher.exit_code() == 130


def test_a_terminal_that_reports_no_size_is_taken_for_80_by_24(home):
    with solo(home) as term:
        term.resize(12, 3)
        term.sees("Too small")
        term.screen.resize(24, 80)
        term.resize(0, 0)  # The emulator keeps its size.
        term.sees("Esc menu")


def test_the_board_follows_the_window_down_to_nothing_and_back(home):
    with solo(home) as term:
        board = term.labels()
        term.resize(34, 12)
        term.sees("▼ more")
        term.resize(12, 3)
        term.sees("Too small")
        term.resize(120, 40)
        term.wait(lambda: term.labels() == board)
        assert term.spot((1, 0))[0] - term.spot((0, 0))[0] == 6


@pytest.mark.slow
def test_no_color_leaves_a_readable_board_with_a_cursor(home):
    with solo(home, NO_COLOR="1") as term:
        flag(term, MINE)
        assert term.look(MINE).reverse
        looks = {(c.fg, c.bg) for line in term.screen.buffer.values() for c in line.values()}
        assert looks == {("default", "default")}


@pytest.mark.slow
def test_a_terminal_of_sixteen_colours_is_sent_no_others(home):
    with solo(home, "best", TERM="xterm-16color") as term:
        term.sees("proven safe")
        assert term.look(analyze(term.view(mines=10)).safe[0]).bg == "green"
        assert b"38;5;" not in term.output


@pytest.mark.slow
def test_the_clock_ticks_unprompted(home):
    with solo(home) as term:
        clock = re.search(r"\d:\d\d", term.text)[0]
        for _ in range(2):
            term.wait(lambda shown=clock: not term.shows(shown))
            clock = re.search(r"\d:\d\d", term.text)[0]
        assert clock >= "0:02"


@pytest.mark.slow
def test_a_terminal_without_unicode_is_sent_only_ascii(home):
    with solo(home, LC_ALL="C") as term:
        flag(term, MINE)
        term.press("?")
        term.sees("How to play")
        assert term.output.isascii()


@pytest.mark.parametrize(
    ("how", "assist"),
    [
        ("keys", "off"),
        pytest.param("keys", "best", marks=pytest.mark.slow),  # The worker gets the signal too.
        pytest.param("signal", "best", marks=pytest.mark.slow),
    ],
)
def test_the_terminal_is_restored_after_an_interruption(home, how, assist):
    with solo(home, assist) as term:
        term.sees("proven safe" if assist == "best" else "a assist")
        term.press("ctrl c") if how == "keys" else term.process.send_signal(signal.SIGTERM)
        assert term.exit_code() == 130
        assert is_restored(term)
        assert b"Traceback" not in term.output


@pytest.mark.slow
def test_the_terminal_is_restored_before_an_error_is_told(home):
    set_up()
    with Relay("ws://127.0.0.1:1") as relay:
        relay.cut()
        with Emulator(home, "play", f"{relay.address}/K7QM3X") as term:
            assert term.exit_code() == 4
            assert is_restored(term)
            assert b"arena: cannot reach" in term.output.rpartition(b"\x1b[?1049l")[2]


@pytest.mark.slow
def test_a_logged_warning_becomes_a_notice(home):
    set_up()
    data_directory().mkdir(parents=True)
    (data_directory() / "seats").write_text("a file in the way")
    with hosted_room(home) as address, Emulator(home, "play", address) as term:
        term.sees("Cannot keep the token")
        assert b"cannot keep the token" not in term.output


@pytest.mark.parametrize("command", [["play"], ["watch", "ws://127.0.0.1:8765/K7QM3X"]])
def test_with_no_terminal_it_says_so_and_exits_2(command):
    done = subprocess.run([sys.executable, "-m", "arena", *command], capture_output=True, text=True)
    assert (done.returncode, "needs a terminal" in done.stderr) == (2, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "problem"),
    [
        (["--level", "vast"], "level must be one of"),
        (["K7QM3X"], "on which server"),
        (["K7QM3X", "--against", "exact"], "give ROOM without those"),
    ],
)
def test_bad_flags_are_refused_before_the_screen_is_taken(home, flags, problem):
    with Emulator(home, "play", *flags) as term:
        assert term.exit_code() == 2
        assert term.shows(problem)
        assert b"\x1b[?1049h" not in term.output
