"""The ways into a room. Each is an `async with` that gives a `Client`."""

import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

from arena.client import tokens
from arena.client.address import parse_room, parse_server
from arena.client.client import Client
from arena.client.reconnecting import ReconnectingSeat
from arena.client.tasks import alongside
from arena.game import Role, clean_name
from arena.protocol import PROTOCOL, Code, Create, Entry, Hello, Join, Ranked, Refused, Solo


def create_room(
    server: str,
    name: str,
    rules: Mapping[str, Any] | None = None,
    *,
    role: str = "racer",
    password: str | None = None,
    bot: bool = False,
    remember: bool = False,
) -> AbstractAsyncContextManager[Client]:
    """Open a room on `server` and host it. `remember` keeps the seat's token on this device."""
    create = Create(dict(rules or {}), Role(role), password or None)
    return _entered(parse_server(server), Hello(PROTOCOL, name, bot), create, remember)


def join_room(
    address: str,
    name: str,
    *,
    role: str = "racer",
    token: str | None = None,
    password: str | None = None,
    bot: bool = False,
    remember: bool = False,
) -> AbstractAsyncContextManager[Client]:
    """Join `ws://host:port/CODE`. A `token`, a `password` or `remember` returns to a seat."""
    room = parse_room(address)
    if remember and token is None:
        token = tokens.recall(room, name)
    join = Join(room.code, Role(role), token, password or None)
    return _entered(room.server, Hello(PROTOCOL, name, bot), join, remember)


def solo_game(
    server: str, name: str, rules: Mapping[str, Any] | None = None
) -> AbstractAsyncContextManager[Client]:
    """Start a solo game. `join_room` with its address and token resumes it."""
    solo = Solo(dict(rules or {}))
    return _entered(parse_server(server), Hello(PROTOCOL, name), solo, remember=False)


@asynccontextmanager
async def ranked_game(
    server: str,
    name: str,
    level: str | None = None,
    *,
    token: str | None = None,
    password: str | None = None,
    bot: bool = False,
    remember: bool = True,
) -> AsyncIterator[Client]:
    """Play on the ladder for `level`, or on the server's first: the open game, or else a new one.

    The first use of `name` claims it. `remember` keeps its token on this device, and uses it.
    """
    server, name = parse_server(server), clean_name(name)
    if remember and token is None and (token := tokens.recall(server, name)) is None:
        # The server adopts it for a new name, which a crash or a lost reply then cannot lose.
        tokens.keep(server, name, token := secrets.token_hex(16))
    ranked = Ranked(level, token, password or None)
    async with _entered(server, Hello(PROTOCOL, name, bot), ranked, remember=False) as client:
        if remember:
            tokens.keep(server, name, client.state.token)
        yield client


@asynccontextmanager
async def _entered(
    server: str, hello: Hello, request: Entry, remember: bool
) -> AsyncIterator[Client]:
    async with alongside() as nursery:
        seat = ReconnectingSeat(server, hello, nursery, remember=remember)
        try:
            await seat.enter(request)
        except Refused as refusal:
            if refusal.code == Code.NO_ROOM and isinstance(request, Join):
                message = f"no room {request.code} on {server}; check the code"
                raise Refused(refusal.code, message) from None
            raise
        yield Client(seat)
