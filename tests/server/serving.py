"""A real server on loopback, in the test's own event loop."""

from contextlib import asynccontextmanager

import trio

import arena
from arena.protocol.limits import Limits
from arena.server import Options, running_server
from arena_bots import exact
from tests.programs import PATIENCE


@asynccontextmanager
async def serving(options=None, **limits):
    with trio.fail_after(PATIENCE):
        async with running_server(Options(limits=Limits(**limits), **options or {})) as address:
            yield address


@asynccontextmanager
async def bystander(address):
    """A race in a room of its own. It must survive the block, on one connection, and finish."""
    rules = {"level": "intermediate", "countdown": 0}
    async with arena.create_room(address, "bystander", rules) as client:
        await client.start()
        await client.wait_until(lambda state: state.can_move)
        link = client._seat.link
        yield client
        await arena.play(client, exact.move, races=1)
        assert client.state.result.standings[0].opened > 0
        assert client._seat.link is link
