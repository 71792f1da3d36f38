"""Give the terminal client the servers, bots and replays that it may not import."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager

from arena.client import SoloServer
from arena.game import Allowance, BadInput, Record
from arena.hosting.seating import seated_bots
from arena.players import BotSpec
from arena.protocol import Limits
from arena.replay import Replay
from arena.server import Options, running_server
from arena.storage import InUse, solo_directory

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


class PrivateServers:
    """Servers and bots that last as long as one `arena play`."""

    def __init__(self, allowance: Allowance | None = None) -> None:
        self._allowance = allowance or Allowance()

    @asynccontextmanager
    async def solo_server(self) -> AsyncIterator[SoloServer]:
        async with AsyncExitStack() as stack:
            problem = None
            try:
                options = Options(data=solo_directory(), limits=OWN_LIMITS)
                address = await stack.enter_async_context(running_server(options))
            except BadInput as error:
                problem = str(error)
                if isinstance(error, InUse):
                    problem = "another arena play is running; your saved game is safe there"
                address = await stack.enter_async_context(self.temporary_server())
            yield SoloServer(address, problem)

    def temporary_server(self) -> AbstractAsyncContextManager[str]:
        return running_server(Options(limits=OWN_LIMITS))

    def seat_bots(
        self, address: str, bots: Sequence[BotSpec], pace: float, report: Callable[[str], None]
    ) -> AbstractAsyncContextManager[None]:
        return seated_bots(address, bots, self._allowance, pace, report)

    def replay(self, record: Record, player: str) -> Replay:
        return Replay(record, player)
