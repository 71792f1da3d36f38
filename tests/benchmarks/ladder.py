"""What a ladder and a paced room cost a server."""

import random
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

import trio
from msgspec import json

import arena
from arena.game import LEVELS
from arena.referee import WINDOW, Ladder
from arena.server.pages import standings_html
from arena.server.store import read_room_store
from arena_bots import exact
from tests import wire
from tests.benchmarks.figure import Figure
from tests.benchmarks.server import arena_server, race, seat_racers
from tests.server.test_ladder import TOKEN, save_names

NAMES = 1000


def milliseconds(work):
    def once():
        began = time.perf_counter()
        work()
        return 1000 * (time.perf_counter() - began)

    return median(once() for _ in range(9))


def standings(data):
    with read_room_store(data) as store:
        ladder = Ladder({LEVELS["expert"]: "expert"}, store.claims())
    as_json = milliseconds(lambda: json.encode(ladder.standings(0)))
    as_page = milliseconds(lambda: standings_html(ladder.standings(0)))
    what = f"Standings of {NAMES:,} names with {WINDOW:,} games each"
    yield Figure(what, f"{as_json:.1f} ms as JSON, {as_page:.1f} ms as the page")


async def cpu_for_a_page(ours, path, count):
    await wire.get(ours.address, path)
    before = ours.cpu()
    for _ in range(count):
        await wire.get(ours.address, path)
    return 1000 * (ours.cpu() - before) / count


async def cpu_for_a_game(ours, entering, count):
    """In milliseconds, for a game of `exact`."""
    async with entering as client:
        before = ours.cpu()
        for _ in range(count):
            await arena.play(client, exact.move, races=1)
            await client.start()
        return 1000 * (ours.cpu() - before) / count


def ranked_against_solo(ours, scale):
    count, rules, pairs = max(5, round(100 * scale)), {"level": "expert", "safe_start": True}, []
    for _ in range(5):
        ranked = arena.ranked_game(ours.address, "name0", token=TOKEN, remember=False)
        solo = arena.solo_game(ours.address, "name0", rules)
        pairs.append([trio.run(cpu_for_a_game, ours, entry, count) for entry in (ranked, solo)])
    ranked, solo = map(median, zip(*pairs, strict=True))
    ratio = median(one / other for one, other in pairs)
    what = "Server CPU for a ranked `expert` game"
    yield Figure(what, f"{ranked:.1f} ms, {ratio:.2f}x", f"solo {solo:.1f} ms")


async def beside_a_paced_room(ours, seconds):
    """Ten racers in another room each send a long list, which opens at 100 cells a second."""

    async def hurry(raw, cells):
        await raw.ask("open", race=1, cells=cells)

    async with AsyncExitStack() as stack, trio.open_nursery() as nursery:
        for raw, cells in await seat_racers(stack, ours, 1, pace=100):
            nursery.start_soon(hurry, raw, cells)
        _, delays = await race(ours, 1, 10 * seconds, 0.1)
        nursery.cancel_scope.cancel()
    return delays


def measure(scale):
    dice = random.Random(0)
    names = {f"name{n}": (dice.randrange(WINDOW), WINDOW) for n in range(NAMES)}
    with tempfile.TemporaryDirectory() as folder:
        save_names(Path(folder), str(LEVELS["expert"]), names)
        yield from standings(Path(folder))
        with arena_server("--ladder", "expert", data=folder) as ours:
            page, health = (trio.run(cpu_for_a_page, ours, p, 500) for p in ("/ladder", "/healthz"))
            what = "Server CPU to send that page again"
            yield Figure(what, f"{page:.2f} ms", f"`/healthz` {health:.2f} ms")
            yield from ranked_against_solo(ours, scale)
            paced = trio.run(beside_a_paced_room, ours, 4)
            _, quiet = trio.run(race, ours, 1, 40, 0.1)
    yield Figure(
        "Replies beside ten flat-out racers at a `pace` of 100: median and worst",
        f"{median(paced):.1f} ms, {max(paced):.0f} ms",
        f"undisturbed {median(quiet):.1f} ms, {max(quiet):.0f} ms",
    )
