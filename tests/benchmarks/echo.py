"""The server benchmark's baseline: a bare echo server."""

from contextlib import suppress

import trio
from trio_websocket import ConnectionClosed, serve_websocket


async def echo():
    async def handler(request):
        socket = await request.accept()
        with suppress(ConnectionClosed):
            while True:
                await socket.send_message(await socket.get_message())

    async with trio.open_nursery() as nursery:
        server = await nursery.start(serve_websocket, handler, "127.0.0.1", 0, None)
        print(f"ws://127.0.0.1:{server.port}", flush=True)


if __name__ == "__main__":
    trio.run(echo)
