"""A room of a hundred racers and a hundred live pages, and what it does to the room next door."""

import gc
import random
import time
import tracemalloc
from contextlib import AsyncExitStack
from statistics import quantiles

import trio

from arena.protocol import requests
from arena.referee import Restoration
from arena.server import costs
from tests import wire
from tests.benchmarks.figure import Figure
from tests.benchmarks.server import arena_server, open_and_wait, seat_racers, spread
from tests.referee.table import Table

RACERS = PAGES = 100
MOVE_SECONDS = 1 / 3
PAGE_SECONDS = 0.5  # The page's own pause during a race.


async def keep_moving(target, racer, delays, dice):
    raw, cells = racer
    due = trio.current_time() + MOVE_SECONDS * dice.random()
    for cell in cells:
        await trio.sleep_until(due)
        began = time.perf_counter()
        with trio.CancelScope(shield=True):  # Or the reply would be left for the next reader.
            await open_and_wait(target, raw, cell)
        delays.append(1000 * (time.perf_counter() - began))
        due += MOVE_SECONDS


async def keep_watching(target, code, delays, dice):
    await trio.sleep(PAGE_SECONDS * dice.random())
    while True:
        began = time.perf_counter()
        assert (await wire.get(target.address, f"/{code}.json")).startswith("HTTP/1.1 200")
        delays.append(1000 * (time.perf_counter() - began))
        await trio.sleep(PAGE_SECONDS)


async def ask_for(raw, type_):
    """Read a reply without decoding it, which would hold up this process. It ends with its `re`."""
    await raw.stream.send_all(wire.packed(type_, id=0x7F, race=1))
    data, ending = b"", b"\xa2re\x7f"
    while ending not in data:
        data = data[-len(ending) :] + await raw.stream.receive_some()
        assert b"\xa4type\xa5error" not in data, data


async def one_race(target, seconds):
    """Return the delays by kind, the server's share of a core, and the time to send all records."""
    delays, dice = {kind: [] for kind in ("large", "other", "page", "ending")}, random.Random(0)
    async with AsyncExitStack() as stack:
        large = await seat_racers(stack, target, 1, seats=RACERS)
        other = await seat_racers(stack, target, 1)
        host = large[0][0]
        for raw, _ in large:
            await ask_for(raw, "ping")  # Read the pushes from all those arrivals first.
        gc.disable()  # A collection in this process would count as the server's delay.
        stack.callback(gc.enable)
        async with trio.open_nursery() as background:
            for _ in range(PAGES):
                background.start_soon(keep_watching, target, host.code, delays["page"], dice)
            for racer in other:
                background.start_soon(keep_moving, target, racer, delays["other"], dice)
            before = target.cpu()
            with trio.move_on_after(seconds):
                async with trio.open_nursery() as racing:
                    for racer in large:
                        racing.start_soon(keep_moving, target, racer, delays["large"], dice)
            share, during = (target.cpu() - before) / seconds, len(delays["other"])

            began = time.perf_counter()
            await ask_for(host, "end")
            async with trio.open_nursery() as fetching:
                for raw, _ in large:
                    fetching.start_soon(ask_for, raw, "record")
            fetched = time.perf_counter() - began
            background.cancel_scope.cancel()
    delays["other"], delays["ending"] = delays["other"][:during], delays["other"][during:]
    assert len(delays["large"]) > 0.95 * RACERS * seconds / MOVE_SECONDS
    return delays, share, fetched


def under_load(scale):
    rounds = []
    for _ in range(max(1, round(5 * scale))):
        with arena_server() as target:
            rounds.append(trio.run(one_race, target, max(5, 30 * scale)))
    delays, shares, fetched = zip(*rounds, strict=True)

    def slowest(kind):
        return spread([quantiles(one[kind], n=100)[-1] for one in delays], ".1f", " ms")

    what = f"{RACERS} racers at three moves a second, with {PAGES} pages open"
    yield Figure(f"{what}: 99th-percentile reply", slowest("large"))
    yield Figure("The same, in a room of ten on that server", slowest("other"))
    yield Figure("The same, for a page's request", slowest("page"))
    yield Figure("The server's share of one core", spread([100 * s for s in shares], ".0f", "%"))
    yield Figure("From `end` until every racer has the record", spread(fetched, ".1f", " s"))
    worst = [max(one["ending"]) for one in delays]
    yield Figure("Meanwhile, the worst reply in the room of ten", spread(worst, ".0f", " ms"))


def estimates():
    """Compare what the limits count for a full room with what it takes."""
    table = Table()
    host, *others = table.race(*(f"racer{n}" for n in range(RACERS)), level="expert", seats=RACERS)
    host.send(requests.End(1))
    host.send(requests.Start())
    for racer in host, *others:
        for mine in host.mines[:20]:
            racer.mark(mine, "flag")
    table.lobby.unload(host.code)
    gc.collect()
    tracemalloc.start()
    table.lobby.load(host.code, Restoration(*table.store.room(host.code)), table.now)
    gc.collect()
    taken = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    size, saved = table.lobby.rooms[host.code].size, table.store.space.rooms[host.code]
    for what, counted, measured in [
        ("memory", costs.memory_bytes(size), taken),
        ("disk, apart from its moves and marks", costs.disk_bytes(size), saved.room),
    ]:
        yield Figure(
            f"An `expert` room of {RACERS} with 20 flags each: {what}",
            f"{measured / 1000:.0f} kB",
            f"the limits count {counted / 1000:.0f} kB",
        )


def measure(scale):
    yield from estimates()
    yield from under_load(scale)
