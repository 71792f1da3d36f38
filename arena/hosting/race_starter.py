"""When a hosted room starts its next race: on Enter, or once enough racers are there."""

import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress

import trio

from arena.client import Client
from arena.game import Role, harmless
from arena.protocol import Refused


class RaceStarter:
    """Starts a race once `start_at` racers are there, or Enter has been pressed."""

    def __init__(self, client: Client, start_at: int | None) -> None:
        self._client = client
        self._start_at = start_at
        self._presses = 0
        self._say: Callable[[str], None] = lambda text: None

    def listen_for_enter(self, say: Callable[[str], None]) -> None:
        """Also tell `say` who is waiting. A thread reads, as input may be a terminal or a file."""
        self._say = say
        token = trio.lowlevel.current_trio_token()

        def listen() -> None:
            # In a background job, reading the terminal must fail instead of stopping the process.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTTIN])
            with suppress(OSError, trio.RunFinishedError):
                while typed := os.read(0, 1024):
                    token.run_sync_soon(self._press, typed.count(b"\n"))

        threading.Thread(target=listen, daemon=True).start()

    async def start(self) -> None:
        if os.isatty(0):
            self._presses = 0  # What a person pressed during a race was not meant for the next.
        shown = None
        while not self._is_time(racers := self._racers(connected=True)):
            if racers != shown:
                shown = racers
                auto = f", or wait for {self._start_at} racers" if self._start_at else ""
                self._say(f"Racers: {', '.join(racers) or 'none yet'}. Press Enter to start{auto}.")
            with trio.move_on_after(0.1):
                await self._client.changed()
        # An absent racer would be dealt a board, and hold the race open until its time limit.
        for name in self._racers(connected=False):
            self._say(f"{name} is not connected, and loses the seat.")
            with suppress(Refused):  # The server may just have freed it.
                await self._client.kick(name)
        await self._client.start()

    def _is_time(self, racers: list[str]) -> bool:
        if self._presses and racers:
            self._presses -= 1
            return True
        return self._start_at is not None and len(racers) >= self._start_at

    def _racers(self, *, connected: bool) -> list[str]:
        seated = (member for member in self._client.state.members if member.role is Role.RACER)
        return [harmless(member.name) for member in seated if member.connected == connected]

    def _press(self, times: int) -> None:
        self._presses += times
