"""One bot on a server's ladder, game after game."""

import signal
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from functools import partial

import trio

from arena.client import RETRYABLE, Client, Disconnected, alongside, ranked_game, take_seat
from arena.game import Level, Status, Unavailable
from arena.hosting.seating import fault_text, note_outages
from arena.players import Fault, Player
from arena.protocol import Refused

_RETRY_SECONDS = 2
_FAULTS_IN_A_ROW = 10  # A broken bot would otherwise lose thousands of games an hour.


@dataclass
class LadderRun:
    """The games of this run whose results were heard."""

    level: Level | None = None  # None until the first game is dealt.
    played: int = 0
    cleared: int = 0
    interrupted: bool = False


@dataclass(kw_only=True)
class LadderBot:
    """A bot that plays `games` ranked games. None means until it is stopped."""

    server: str
    name: str
    password: str | None
    level: str | None
    player: Player
    games: int | None
    game_ended: Callable[[LadderRun], None]
    note: Callable[[str], None]
    _run: LadderRun = field(default_factory=LadderRun)
    _faults: int = 0

    async def play(self) -> LadderRun:
        """Play the games. Ctrl-C ends the run after the current game, and a second one at once."""
        with trio.open_signal_receiver(signal.SIGINT) as signals:
            async with alongside() as nursery:
                nursery.start_soon(self._stop_on_signals, signals, nursery.cancel_scope)
                await self._keep_entering()
        return self._run

    @property
    def _is_done(self) -> bool:
        return self._run.interrupted or self._run.played == self.games

    async def _stop_on_signals(self, signals: AsyncIterator[int], scope: trio.CancelScope) -> None:
        await anext(signals)
        self._run.interrupted = True
        self.note("Finishing the current game; Ctrl-C again stops at once.")
        await anext(signals)
        self.note("Any open game is lost unless you return before its time runs out.")
        scope.cancel()

    async def _keep_entering(self) -> None:
        """Enter the ladder and play. After the first entry, wait out any outage of the server."""
        while not self._is_done:
            entry = ranked_game(
                self.server, self.name, self.level, password=self.password, bot=True
            )
            try:
                async with entry as client, alongside(partial(note_outages, client, self.note)):
                    await self._play_games(client)
            except Disconnected as ending:
                if not self._run.level or ending.reason not in ("unreachable", "expired"):
                    raise
                await trio.sleep(_RETRY_SECONDS)
            except Refused as refusal:
                if not self._run.level or refusal.code not in RETRYABLE:
                    raise
                self.note(f"{refusal}; trying again.")
                await trio.sleep(_RETRY_SECONDS)

    async def _play_games(self, client: Client) -> None:
        state, run = client.state, self._run
        run.level = state.rules.level
        while True:
            faults = self._faults
            if not state.over:
                await take_seat(client, self.player, self._report, races=1)
            if self._faults == faults:
                self._faults = 0
            run.played += 1
            run.cleared += state.status is Status.CLEARED
            self.game_ended(run)
            if self._faults == _FAULTS_IN_A_ROW:
                raise Unavailable(
                    f"{self.name} broke in {self._faults} games in a row; fix it and run this again"
                )
            if self._is_done:
                return
            await client.start()

    def _report(self, fault: Fault) -> None:
        self._faults += 1
        self.note(fault_text(self.name, fault))
