"""How soon a key press is on the screen of the real program, with the Best assist on."""

import time
from itertools import cycle
from statistics import median, quantiles

from tests.benchmarks.figure import Figure
from tests.terminal.assisted_game import assisted_game, board_of, settle

TARGET_MS = 30
ROUNDS = 100


def measure(scale):
    rounds = max(int(ROUNDS * scale), 2)
    expert, largest = _latencies("expert", rounds), _latencies("200x200/6000", rounds)
    what = "Key press to screen at 80x24 with Best on"
    yield Figure(f"{what}, `expert`", _summary(expert), "")
    baseline, _met = f"`expert`: median {median(expert):.1f} ms", median(largest) <= median(expert)
    yield Figure(f"{what}, 200x200", _summary(largest), baseline)


def _latencies(level, rounds):
    """Each round goes to a safe cell, opens it, and at once moves on."""
    times = []
    with assisted_game(level) as term:
        for _, arrow in zip(range(rounds), cycle(["left", "up", "right", "down"])):
            if not term.shows("proven safe"):
                break
            times.append(_time_key(term, "tab"))
            settle(term)
            times += [_time_key(term, " "), _time_key(term, arrow)]
            settle(term)
    return [ms for ms in times if ms is not None]


def _time_key(term, key):
    """Until the board shows it; None for a key that changes nothing."""
    before, pressed_at = board_of(term), time.perf_counter()
    term.press(key)
    while time.perf_counter() < pressed_at + 1:
        # Emulating is slow, so note when the output came and look at it afterwards.
        arrivals, until = [], time.perf_counter() + TARGET_MS / 1000
        while (left := until - time.perf_counter()) > 0:
            if data := term.receive(left):
                arrivals.append((time.perf_counter(), data))
        for came_at, data in arrivals:
            term.display(data)
            if board_of(term) != before:
                term.display(b"".join(data for later, data in arrivals if later > came_at))
                return (came_at - pressed_at) * 1000
    return None


def _slow(times):
    return quantiles(times, n=20)[-1]


def _summary(times):
    return f"median {median(times):.1f} ms, 95% within {_slow(times):.1f} ms ({len(times)} keys)"
