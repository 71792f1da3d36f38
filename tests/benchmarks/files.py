"""How reading grows with a file, and what a game's web page costs."""

import tempfile
import time
import tracemalloc
from pathlib import Path
from statistics import median

from arena import Simulation, analyze
from arena.formats import read_layouts, read_position, read_record
from arena.game import Level, record_json
from arena.referee import deal
from arena.replay import Replay, replay_page
from tests.benchmarks.figure import Figure
from tests.formats.forms import lines
from tests.formats.test_layouts import TEXT_FORMS, grid

ROUNDS = 5


def played(level, board=0):
    """A game of the lowest risk, in which no guess fails."""
    game = Simulation(level, seed="benchmark", board=board)
    mines = set(game.mines)
    while game.status == "playing":
        analysis = analyze(game.view)
        game.open(analysis.safe or [next(c for c, _ in analysis.guesses() if c not in mines)])
    return game.record()


def position(times):
    width, height = (30, 16) if times == 1 else (96, 50)
    return f"{width}x{height}x1\n" + lines([["H"] * width] * height, ", ")


def record(times):
    return record_json(played("expert" if times == 1 else "96x50/990")).decode()


def cost(read, file):
    began = time.process_time()
    read(file)
    return time.process_time() - began


def peak(read, file):
    tracemalloc.start()
    read(file)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def growth(what, read, write):
    with tempfile.TemporaryDirectory() as folder:
        usual, large = Path(folder, "usual"), Path(folder, "large")
        usual.write_text(write(1))
        large.write_text(write(10))
        rounds = [(cost(read, usual), cost(read, large)) for _ in range(ROUNDS)]
        bytes_ratio = large.stat().st_size / usual.stat().st_size
        memory = peak(read, large) / peak(read, usual)
    return Figure(
        f"Reading {bytes_ratio:.1f}x the bytes of {what}",
        f"{median(ten / one for one, ten in rounds):.1f}x the time, {memory:.1f}x the memory",
        f"{1000 * median(one for one, _ in rounds):.1f} ms",
    )


def measure(scale):
    count = max(round(1000 * scale), 1)
    layouts = [deal(n.to_bytes(4), Level(30, 16, 99), (0, 0), no_guess=False) for n in range(count)]
    grids = "".join(lines(grid(layout, "*", "."), "") + "\n\n" for layout in layouts)
    yield growth("an `expert` position", read_position, position)
    for form in "JSON array", "hex":
        what = f"{count:,} `expert` layouts, {form}"
        yield growth(what, read_layouts, lambda times, form=form: TEXT_FORMS[form](layouts * times))
    yield growth(f"{count:,} `expert` layouts, grids", read_layouts, lambda times: grids * times)
    yield growth("an `expert` record", read_record, record)

    records = [played("expert", board) for board in range(max(round(20 * scale), 1))]
    replay_page(Replay(records[0], records[0].players[0]))  # The templates are compiled once.
    seconds, linked, alone = [], [], []
    for one in records:
        began = time.process_time()
        linked.append(len(replay_page(Replay(one, one.players[0]), assets="../").encode()))
        seconds.append(time.process_time() - began)
        alone.append(len(replay_page(Replay(one, one.players[0])).encode()))
    yield Figure(
        "The web page of a cleared `expert` game, median",
        f"{median(alone) / 1000:.0f} kB, written in {1000 * median(seconds):.0f} ms",
        f"{median(linked) / 1000:.0f} kB with its script and style linked",
    )
