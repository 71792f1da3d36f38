"""What a room of a hundred racers costs the server in JSON, beside the same room in msgpack."""

from contextlib import AsyncExitStack
from statistics import median

import trio

from arena.protocol import Encoding
from tests.benchmarks.figure import Figure
from tests.benchmarks.server import arena_server, ask, open_and_wait, seat_racers, spread

RACERS = 100
MOVES = 100
ROUNDS = 7
UNREAD = "--limit", f"all_outboxes_bytes={2**27}"  # Nobody reads while the others are seated.


async def move_cost(target, encoding):
    """The server's CPU for a move and its share of the pushes, in microseconds."""

    async def play(raw, cells):
        for cell in cells[:MOVES]:
            await open_and_wait(target, raw, cell)

    async with AsyncExitStack() as stack:
        racers = await seat_racers(stack, target, 1, RACERS, encoding)
        for raw, _ in racers:
            await ask(raw, "ping")
        before = target.cpu()
        async with trio.open_nursery() as nursery:
            for racer in racers:
                nursery.start_soon(play, *racer)
        return 1e6 * (target.cpu() - before) / (RACERS * MOVES)


def one_round(order):
    with arena_server(*UNREAD) as target:
        return {encoding: trio.run(move_cost, target, encoding) for encoding in order}


def measure(scale):
    orders = list(Encoding), list(reversed(Encoding))
    rounds = [one_round(orders[number % 2]) for number in range(max(1, round(ROUNDS * scale)))]
    ratios = [costs[Encoding.JSON] / costs[Encoding.MSGPACK] for costs in rounds]
    msgpack, json = (median(costs[encoding] for costs in rounds) for encoding in Encoding)
    yield Figure(
        f"Server CPU for a move in JSON, {RACERS} racers in one room flat out: "
        f"median and range of {len(rounds)} rounds; the target is at most 1.2x",
        f"{json:.0f} µs, {spread(ratios, '.2f', 'x')}",
        f"msgpack {msgpack:.0f} µs",
    )
