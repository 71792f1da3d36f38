"""Well-formed clients that ask a benchmark's server for all they can: the `greed` load."""

import sys
from collections import Counter
from contextlib import AsyncExitStack, suppress
from itertools import count
from typing import NamedTuple

import msgspec
import trio

from tests import wire
from tests.benchmarks.server import mines_of

HUGE = {"level": "200x200/30000", "safe_start": True}


class _Glance(msgspec.Struct):
    """Unpacking whole messages would make these clients slower than the server."""

    type: str
    re: int | None = None
    code: str | None = None
    message: str | None = None


class Greedy(NamedTuple):
    address: str
    data: str
    token: str  # Of the long games that `greed` saved.
    number: int
    answers: Counter

    async def connect(self, stack, name="greedy"):
        raw = await stack.enter_async_context(wire.connected(self.address, name))
        glance = msgspec.msgpack.Decoder(_Glance).decode
        raw.unpack = lambda data: msgspec.structs.asdict(glance(data))
        return raw

    async def ask(self, raw, type_, **fields):
        reply = await raw.ask(type_, **fields)
        raw.pushes.clear()
        self.answers[reply["code"] if reply["type"] == "error" else "served"] += 1
        return reply

    async def enter_and_leave(self, raw, type_, **fields):
        while True:
            if (await self.ask(raw, type_, **fields))["type"] == "joined":
                await raw.ask("leave")

    @property
    def long_game(self):
        return {"code": f"COPY{self.number}", "token": self.token}


async def deal(client, raw):
    await client.enter_and_leave(raw, "solo", rules=HUGE)


async def deal_on_new_connections(client, _):
    while True:
        async with AsyncExitStack() as stack:
            await client.ask(await client.connect(stack), "solo", rules=HUGE)


async def flood(client, raw):
    await client.ask(raw, "solo", rules={"level": "200x200/1"})
    for race in count(1):
        await client.ask(raw, "open", race=race, cells=[[0, 0]])
        while (await client.ask(raw, "start"))["type"] == "error":
            pass


async def open_many(client, raw):
    await client.ask(raw, "solo", rules={"level": "200x200/8000"})
    while True:
        await client.ask(raw, "open", race=1, cells=[[0, 0]] * 10_000)


async def join(client, raw):
    await client.enter_and_leave(raw, "join", **client.long_game)


async def record(client, raw):
    await client.ask(raw, "join", **client.long_game)
    await client.ask(raw, "resign", race=1)
    while True:
        await client.ask(raw, "record", race=1)


async def result(client, raw):
    """The first three hosts have a hundred watchers each."""
    code = (await raw.ask("create", rules={**HUGE, "countdown": 0}))["code"]
    async with AsyncExitStack() as stack, trio.open_nursery() as nursery:
        for number in range(100 if client.number < 3 else 0):
            watcher = await client.connect(stack, f"watcher{number}")
            await watcher.ask("join", code=code, role="watcher")
            nursery.start_soon(_discard, watcher.stream)
        for race in count(1):
            while (await client.ask(raw, "start"))["type"] == "error":
                pass
            await client.ask(raw, "resign", race=race)


async def password(client, raw):
    await client.enter_and_leave(raw, "create", password="sesame")


async def analyse(client, raw):
    """A lattice of open cells is the hardest kind of position."""
    joined = await raw.ask("solo", rules={"level": "60x60/900"})
    await raw.ask("open", race=1, cells=[[1, 1]])
    mines = mines_of(client.data, joined["code"])
    lattice = [(x, y) for x in range(1, 60, 2) for y in range(1, 60, 2)]
    await raw.ask("open", race=1, cells=[cell for cell in lattice if cell not in mines])
    while True:
        await client.ask(raw, "analyze")


async def no_guess(client, raw):
    rules = {"level": "30x16/109", "no_guess": True, "safe_start": True}
    await client.enter_and_leave(raw, "solo", rules=rules)


async def ping(client, raw):
    async with trio.open_nursery() as nursery:
        nursery.start_soon(_discard, raw.stream)
        while True:
            await raw.stream.send_all(wire.packed("ping") * 1000)


async def _discard(stream):
    with suppress(trio.BrokenResourceError):
        async for _ in stream:
            pass


KINDS = {
    "`solo` on 200x200/30000, then `leave`": deal,
    "The same `solo`, each on a new connection": deal_on_new_connections,
    "A flood over 200x200, then `start`": flood,
    "`open` with 10,000 cells": open_many,
    "`join` of a saved game of 25,000 moves": join,
    "`record` of that game": record,
    "A `result` of 30,000 mines, in three rooms for 100 watchers": result,
    "`create` with a password": password,
    "`analyze` of the hardest position": analyse,
    "`no_guess` at its densest on 30x16": no_guess,
    "`ping`, without waiting for replies": ping,
}


async def main(kind, connections, address, data, token):
    """Go on until standard input ends, and then print how requests were answered."""
    answers = Counter()
    async with AsyncExitStack() as stack, trio.open_nursery() as nursery:
        clients = [Greedy(address, data, token, n, answers) for n in range(int(connections))]
        raws = [await client.connect(stack) for client in clients]
        print("ready", flush=True)
        for client, raw in zip(clients, raws, strict=True):
            nursery.start_soon(KINDS[kind], client, raw)
        await trio.to_thread.run_sync(sys.stdin.read)
        print(msgspec.json.encode(answers).decode(), flush=True)
        nursery.cancel_scope.cancel()


if __name__ == "__main__":
    trio.run(main, *sys.argv[1:])
