"""The servers, bots and replays of `arena play`, which the terminal client may not import."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import replace
from typing import Annotated
from urllib.parse import urlsplit

from msgspec import Meta

from arena.client import SoloServer
from arena.game import Allowance, BadInput, Unavailable
from arena.hosting.saved_games import saved_games
from arena.hosting.seating import seated_bots
from arena.players import BotSpec
from arena.protocol import Limits
from arena.replay import Replay
from arena.server import Options, running_server
from arena.storage import FORMAT, InUse, JsonFile, Versioned, data_directory, solo_directory

_NO_END = 2**40
# On the player's own machine nothing is rationed or expires, even after a night's Ctrl-Z.
OWN_LIMITS = Limits(
    disk_bytes=_NO_END,
    costly_seconds_per_minute=_NO_END,
    rooms=_NO_END,
    rooms_per_hour=_NO_END,
    work_seconds_per_minute=_NO_END,
    absence_seconds=_NO_END,
    abandoned_seconds=_NO_END,
    solo_seconds=_NO_END,
    record_seconds=_NO_END,
    records=_NO_END,
)
_PRIVATE = Options(limits=OWN_LIMITS, private=True)


class _UsualPort(Versioned, frozen=True):
    """What `private-server.json` holds."""

    port: Annotated[int, Meta(ge=0, le=65535)] = 0  # Any free one, the first time.


@asynccontextmanager
async def saving_server(note: Callable[[str], None]) -> AsyncIterator[str]:
    """Run the server that keeps the player's solo games. Raises `InUse` if another program does.

    A browser keeps its storage by port, so the server returns to the port that it first had. If
    that is taken, it uses another for this once.
    """
    usual = JsonFile(data_directory() / "private-server.json", _UsualPort(FORMAT), note)
    options, port = replace(_PRIVATE, data=solo_directory()), usual.value.port
    async with AsyncExitStack() as stack:
        try:
            address = await stack.enter_async_context(running_server(replace(options, port=port)))
        except Unavailable:
            address = await stack.enter_async_context(running_server(options))
            note(
                f"Port {port} is taken, so this time the page is on another. The browser's saved "
                f"game, settings and best times will be back once port {port} is free."
            )
        if not port:
            usual.change(lambda _: _UsualPort(FORMAT, urlsplit(address).port or 0))
        yield address


class PrivateServers:
    """Servers and bots that last as long as one `arena play`."""

    replay = Replay
    saved_games = staticmethod(saved_games)

    def __init__(self, allowance: Allowance | None = None) -> None:
        self._allowance = allowance or Allowance()

    @asynccontextmanager
    async def solo_server(self) -> AsyncIterator[SoloServer]:
        async with AsyncExitStack() as stack:
            problem = None
            try:
                # Which port it gets makes no difference to the terminal.
                address = await stack.enter_async_context(saving_server(note=lambda _: None))
            except BadInput as error:
                problem = str(error)
                if isinstance(error, InUse):
                    problem = "another arena play is running; your saved game is safe there"
                address = await stack.enter_async_context(self.temporary_server())
            yield SoloServer(address, problem)

    def temporary_server(self) -> AbstractAsyncContextManager[str]:
        return running_server(_PRIVATE)

    def seat_bots(
        self, address: str, bots: Sequence[BotSpec], pace: float, report: Callable[[str], None]
    ) -> AbstractAsyncContextManager[None]:
        return seated_bots(address, bots, self._allowance, pace, report)
