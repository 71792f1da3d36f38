"""A real server under load on loopback, with saving on."""

import gc
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from statistics import mean, median, quantiles
from typing import NamedTuple

import psutil
import trio

from arena.game.view import neighbours
from arena.protocol import Encoding
from arena.server import read_room_store
from tests import wire
from tests.benchmarks.figure import Figure
from tests.programs import Programs

SIDE = 30
RULES = {"level": f"{SIDE}x{SIDE}/200", "countdown": 0}
ECHO = [sys.executable, "-m", "tests.benchmarks.echo"]
TYPE_BYTES = {
    Encoding.MSGPACK: {
        "open": b"\xa4type\xa4open",
        "opened": b"\xa4type\xa6opened",
        "error": b"\xa4type\xa5error",
    },
    Encoding.JSON: {"opened": b'"type":"opened"', "error": b'"type":"error"'},
}


class Target(NamedTuple):
    process: psutil.Process
    address: str
    data: Path | None = None  # None for the echo server.

    def cpu(self):
        return sum(self.process.cpu_times()[:2])

    def kilobytes(self):
        return self.process.memory_info().rss / 1000


@contextmanager
def arena_server(*flags, data=None):
    """On a copy of `data`, if that is given."""
    with tempfile.TemporaryDirectory() as folder:
        if data:
            shutil.copytree(data, Path(folder, "data"))
        programs = Programs(Path(folder))
        try:
            process, address = programs.serve(*flags)
            yield Target(psutil.Process(process.pid), address, Path(folder, "data"))
        finally:
            programs.kill_all()


@contextmanager
def echo_server():
    with subprocess.Popen(ECHO, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Target(psutil.Process(process.pid), process.stdout.readline().strip())
        finally:
            process.kill()


def mines_of(data, code):
    with read_room_store(Path(data)) as store:
        return set(store.saved_room(code).race.mines)


async def ask(raw, type_, **fields):
    reply = await raw.ask(type_, **fields)
    raw.pushes.clear()
    assert reply["type"] != "error", reply
    return reply


async def open_and_wait(target, raw, cell):
    """It only looks for the reply's type: parsing every push would make this the slower side."""
    await raw.stream.send_all(raw.packed("open", id=0, race=1, cells=[cell]))
    reply, data = TYPE_BYTES[raw.encoding]["opened" if target.data else "open"], b""
    while reply not in data:
        more = await raw.stream.receive_some()
        assert more
        assert TYPE_BYTES[raw.encoding]["error"] not in more, more
        data = data[-len(reply) :] + more


async def seat_racers(stack, target, rooms, seats=10, encoding=Encoding.MSGPACK, **rules):
    """Fill the rooms, and pair each racer with cells to open: safe ones that do not flood."""
    racers = []
    for _ in range(rooms):
        names = [f"racer{number}" if target.data else None for number in range(seats)]
        raws = [
            await stack.enter_async_context(wire.connected(target.address, n, encoding=encoding))
            for n in names
        ]
        cells = [(x, y) for x in range(SIDE) for y in range(SIDE)]
        if target.data:
            code = (await ask(raws[0], "create", rules=RULES | rules | {"seats": seats}))["code"]
            for raw in raws[1:]:
                await ask(raw, "join", code=code)
            await ask(raws[0], "start")
            raws[0].code = code  # For whoever wants to open the room's page.
            mines = mines_of(target.data, code)
            cells = sorted({c for mine in mines for c in neighbours(*mine, SIDE, SIDE)} - mines)
        racers += [(raw, cells) for raw in raws]
    return racers


async def race(target, rooms, moves, pause):
    """The server's CPU for each move, in microseconds, and each reply's milliseconds."""
    delays, dice = [], random.Random(0)

    async def move(raw, cells, due):
        for cell in cells[:moves]:
            await trio.sleep_until(due)
            began = time.perf_counter()
            await open_and_wait(target, raw, cell)
            delays.append(1000 * (time.perf_counter() - began))
            due += pause

    async with AsyncExitStack() as stack:
        racers = await seat_racers(stack, target, rooms)
        gc.disable()  # A collection in this process would count as the server's delay.
        stack.callback(gc.enable)
        before = target.cpu()
        async with trio.open_nursery() as nursery:
            for raw, cells in racers:
                nursery.start_soon(move, raw, cells, trio.current_time() + pause * dice.random())
        return 1e6 * (target.cpu() - before) / len(delays), delays


async def idle_kilobytes(target, count):
    before = target.kilobytes()
    async with AsyncExitStack() as stack:
        for _ in range(count):
            await stack.enter_async_context(wire.connected(target.address, target.data and "idle"))
        return (target.kilobytes() - before) / count


async def short_races(target, count):
    """Each on new connections in a new room. The server's size afterwards."""
    for _ in range(count):
        async with (
            wire.connected(target.address, "a") as host,
            wire.connected(target.address, "b") as guest,
        ):
            code = (await ask(host, "create", rules={"countdown": 0}))["code"]
            await ask(guest, "join", code=code)
            await ask(host, "start")
            for raw in host, guest:
                await ask(raw, "open", race=1, cells=[[0, 0]])
                await ask(raw, "leave")
    return target.kilobytes() / 1000


def fresh_move_costs():
    """Measure a move and an echo in turn, three times, on new servers. Return the two means."""
    with arena_server() as ours, echo_server() as echo:
        pairs = [[trio.run(race, one, 1, 500, 0)[0] for one in (ours, echo)] for _ in range(3)]
    return [mean(costs) for costs in zip(*pairs, strict=True)]


def move_cost(scale):
    """The cost varies more between processes than within one, so every run has new ones."""
    runs = [fresh_move_costs() for _ in range(max(1, round(7 * scale)))]
    moves, echoes = zip(*runs, strict=True)
    ratios = [move / echo for move, echo in runs]
    yield Figure(
        f"Server CPU for a move, ten racers flat out: median and range of {len(runs)} fresh runs",
        f"{spread(moves, '.0f', ' µs')}, {spread(ratios, '.2f', 'x')}",
        f"bare echo {spread(echoes, '.0f', ' µs')}",
    )


def spread(values, form, unit):
    return f"{median(values):{form}}{unit} ({min(values):{form}} to {max(values):{form}})"


def crowded(server, rooms, seconds):
    """A move's CPU and the 99th-percentile reply, on a server that has no old rooms."""
    with server() as target:
        cpu, delays = trio.run(race, target, rooms, seconds, 1)
    return cpu, quantiles(delays, n=100)[-1]


def crowd(rooms, scale):
    seconds = max(3, round(15 * scale))
    rounds = [
        (*crowded(arena_server, rooms, seconds), *crowded(echo_server, rooms, seconds))
        for _ in range(max(1, round(5 * scale)))
    ]
    ratio = median(cpu / echo_cpu for cpu, _, echo_cpu, _ in rounds)
    cpu, slow, echo_cpu, echo_slow = map(median, zip(*rounds, strict=True))
    what = f"{10 * rooms:,} racers in {rooms} rooms, a move a second"
    yield Figure(
        f"{what}: 99th-percentile reply", f"{slow:.1f} ms", f"bare echo {echo_slow:.1f} ms"
    )
    yield Figure(
        f"{what}: CPU for a move and its share of `progress` pushes",
        f"{cpu:.0f} µs, {ratio:.2f}x",
        f"bare echo {echo_cpu:.0f} µs",
    )


def growth(ours, scale):
    count = round(10_000 * scale)
    warm = trio.run(short_races, ours, count // 5)  # Until SQLite's page cache is full.
    after = trio.run(short_races, ours, count)
    yield Figure(
        f"Server memory after {count:,} short races",
        f"{after:.1f} MB",
        f"before them {warm:.1f} MB",
    )


def measure(scale):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4096, most), most))
    with arena_server() as ours, echo_server() as echo:
        idle, floor = (trio.run(idle_kilobytes, target, 1000) for target in (ours, echo))
        yield Figure(
            "Memory of an idle connection",
            f"{idle:.0f} kB",
            f"bare echo {floor:.0f} kB",
        )
    yield from move_cost(scale)
    for rooms in 100, 300:
        yield from crowd(rooms, scale)
    with arena_server() as ours:
        yield from growth(ours, scale)
