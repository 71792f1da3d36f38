"""What greedy clients do to a race in another room, and what saved games cost a server."""

import json
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from statistics import median

import psutil
import trio

from arena.game import Move, neighbours
from arena.server.store import open_room_store
from tests.benchmarks.figure import Figure
from tests.benchmarks.greedy_clients import KINDS
from tests.benchmarks.server import arena_server, race
from tests.programs import Programs
from tests.referee.table import Table

GREEDY = [sys.executable, "-m", "tests.benchmarks.greedy_clients"]


def save_games(data, level, moves, copies):
    """Solo games `COPY0` and so on, which were left after that many moves. Return their token."""
    table = Table()
    with open_room_store(data) as table.store:
        ada = table.solo(level=level)
        ada.open((0, 0))
        board, size = ada.race.boards["ada"], (ada.race.rules.width, ada.race.rules.height)
        numbers = {cell for mine in ada.mines for cell in neighbours(*mine, *size)} - {*ada.mines}
        cells = [cell for cell in sorted(numbers) if board.is_closed(cell)][: moves - 1]
        table.store.save(ada.code, [Move("ada", 0.123456, [cell]) for cell in cells], 0)
        ada.hang_up()
    with closing(sqlite3.connect(data / "arena.sqlite")) as database, database:
        for name in "rooms", "room_index", "moves":
            rows = database.execute(f"SELECT * FROM {name}").fetchall()
            database.execute(f"DELETE FROM {name}")
            database.executemany(
                f"INSERT INTO {name} VALUES ({', '.join('?' * len(rows[0]))})",
                ((f"COPY{copy}", *row[1:]) for copy in range(copies) for row in rows),
            )
    return ada.token


def megabytes(processes):
    """Pages that processes share are counted once."""
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            info = process.memory_full_info()
            total += getattr(info, "pss", info.uss)
    return total / 1e6


def beside(kind, connections, data, token, seconds):
    """Ten racers make ten moves a second each, beside the greedy clients."""
    peak = workers = 0

    async def watch(ours):
        nonlocal peak, workers
        while True:
            peak = max(peak, ours.kilobytes() / 1000)
            children = ours.process.children(recursive=True)
            workers = max(workers, await trio.to_thread.run_sync(megabytes, children))
            await trio.sleep(0.2)

    async def run(ours):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(watch, ours)
            _, delays = await race(ours, 1, 10 * seconds, 0.1)
            nursery.cancel_scope.cancel()
        return delays

    with arena_server(data=data) as ours:
        before = ours.kilobytes() / 1000
        command = [*GREEDY, kind, str(connections), ours.address, ours.data, token]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as greedy:
            assert greedy.stdout.readline() == b"ready\n"
            delays = trio.run(run, ours)
            answers = json.loads(greedy.communicate()[0])
    text = f"{median(delays):.1f} ms, {max(delays):.0f} ms, +{peak - before:.0f} MB"
    if workers:
        text += f" (workers {workers:.0f} MB)"
    if refused := answers.get("rate_limited"):
        text += f", {refused / sum(answers.values()):.0%} refused"
    assert answers.keys() <= {"served", "rate_limited"}, answers
    return text


def start_up(folder):
    """Seconds until it listens, and its megabytes then."""
    programs, began = Programs(folder), time.perf_counter()
    try:
        process, _ = programs.serve()
        return time.perf_counter() - began, psutil.Process(process.pid).memory_info().rss / 1e6
    finally:
        programs.kill_all()


def saved_games(scale):
    count = round(10_000 * scale)
    with tempfile.TemporaryDirectory() as full, tempfile.TemporaryDirectory() as empty:
        save_games(Path(full, "data"), "expert", 50, count)
        rounds = [(*start_up(Path(full)), *start_up(Path(empty))) for _ in range(5)]
    seconds, size, empty_seconds, empty_size = map(median, zip(*rounds, strict=True))
    what = f"with {count:,} saved `expert` games of 50 moves"
    yield Figure(
        f"Start-up {what}",
        f"{seconds:.2f} s, {seconds / empty_seconds:.2f}x",
        f"with none {empty_seconds:.2f} s",
    )
    yield Figure(
        f"Memory {what}",
        f"{size:.0f} MB, {size / empty_size:.2f}x",
        f"with none {empty_size:.0f} MB",
    )


def measure(scale):
    seconds = max(2, round(6 * scale))
    with arena_server() as ours:
        _, delays = trio.run(race, ours, 1, 10 * seconds, 0.1)
    quiet = f"undisturbed {median(delays):.1f} ms, {max(delays):.0f} ms"
    with tempfile.TemporaryDirectory() as folder:
        token = save_games(Path(folder), "200x200/8000", 25_000, 30)
        for kind in KINDS:
            few, many = (beside(kind, count, folder, token, seconds) for count in (8, 30))
            yield Figure(kind, f"8: {few}; 30: {many}", quiet)
            quiet = ""
    yield from saved_games(scale)
