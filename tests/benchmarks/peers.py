"""The other processes of the server benchmark: a bare echo server, and clients that abuse."""

import sys
from contextlib import suppress
from pathlib import Path

import trio
from trio_websocket import ConnectionClosed, serve_websocket

from arena.server.store import read_room_store
from tests import wire


async def echo():
    async def handler(request):
        socket = await request.accept()
        with suppress(ConnectionClosed):
            while True:
                await socket.send_message(await socket.get_message())

    async with trio.open_nursery() as nursery:
        server = await nursery.start(serve_websocket, handler, "127.0.0.1", 0, None)
        print(f"ws://127.0.0.1:{server.port}", flush=True)


async def abuse(address, data, seconds):
    async def flood():
        async with wire.connected(address) as raw, trio.open_nursery() as nursery:
            nursery.start_soon(wire.read_to_end, raw.stream)
            while True:
                await raw.stream.send_all(wire.packed("ping") * 1000)

    async def analyse_a_lattice():
        async with wire.connected(address) as raw:
            joined = await raw.ask("solo", rules={"level": "60x60/900"})
            await raw.ask("open", race=1, cells=[[1, 1]])
            mines = mines_of(data, joined["code"])
            lattice = [(x, y) for x in range(1, 60, 2) for y in range(1, 60, 2)]
            await raw.ask("open", race=1, cells=[cell for cell in lattice if cell not in mines])
            while True:
                await raw.ask("analyze")
                await trio.sleep(0.01)

    with trio.move_on_after(float(seconds)):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(flood)
            nursery.start_soon(analyse_a_lattice)


def mines_of(data, code):
    with read_room_store(Path(data)) as store:
        return set(store.room(code).room.race.mines)


if __name__ == "__main__":
    trio.run({"echo": echo, "abuse": abuse}[sys.argv[1]], *sys.argv[2:])
