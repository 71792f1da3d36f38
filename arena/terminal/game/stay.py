"""One stay in a room: keep the window up with the server, and save each game's record."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Self

import trio

from arena.client import Client, alongside, file_stem, keep_last_game, records_directory
from arena.game import BadInput, Record, record_json
from arena.protocol import Refused
from arena.storage import short_path, write_atomically
from arena.terminal.context import Context
from arena.terminal.drawing.text import sentence
from arena.terminal.viewer import Viewer

_LAST_RECORD_SECONDS = 2


class Stay:
    """The player's time in one room, which the room's pages share.

    A game that the player finishes becomes their last game. With `record_files`, each record also
    gets a file of its own.
    """

    def __init__(self, context: Context, client: Client, *, record_files: bool = True) -> None:
        self.window = context.window
        self.profile = context.profile
        self.client = client
        self.state = client.state
        self.replaying = False
        self._services = context.services
        self._record_files = record_files
        self._notes: dict[int, str] = {}
        self._latest: Record | None = None
        self._ended_before = self.state.result.race if self.state.result else 0

    @property
    def can_replay(self) -> bool:
        return bool(self.state.over and self.state.status)

    @property
    def record_note(self) -> str:
        """Where the record of the finished game is, or why it is not there."""
        return self._notes.get(self.state.race, "saving…")

    @asynccontextmanager
    async def followed(self) -> AsyncIterator[Self]:
        """Follow the server during the block, and wait a moment for the last record after it.

        Raises `Disconnected` if the seat is lost for good.
        """
        try:
            async with alongside(self._refresh_window, self._save_records):
                yield self
                with trio.move_on_after(_LAST_RECORD_SECONDS):
                    await self.window.until(self._is_up_to_date)
        finally:
            self.window.disconnected = False

    async def replay(self) -> None:
        """Show the replay of the game that has ended. It does nothing while one is running."""
        if not self.can_replay:
            return
        self.replaying = True
        try:
            await self._show_replay()
        finally:
            self.replaying = False
            self.window.refresh()

    async def _show_replay(self) -> None:
        race = self.state.race
        await self.window.until(self._is_up_to_date)
        try:
            if self._latest is None or self._latest.race != race:
                raise BadInput(f"its record was {self._notes.get(race, 'not saved')}")
            game = self._services.replay(self._latest, self.state.name)
        except BadInput as error:
            self.window.notify(sentence(f"there is no replay, as {error}"))
        else:
            await Viewer(game).run(self.window)

    def _is_up_to_date(self) -> bool:
        return self.state.result is None or self.state.result.race in self._notes

    async def _refresh_window(self) -> None:
        while True:
            self.window.disconnected = not self.state.connected
            self.window.refresh()
            await self.client.changed()

    async def _save_records(self) -> None:
        while True:
            await self.window.until(lambda: not self._is_up_to_date())
            assert self.state.result
            race = self.state.result.race
            try:
                self._notes[race] = await self._save(race)
            except (Refused, OSError) as error:
                self._notes[race] = f"not saved: {error}"
            self.window.refresh()

    async def _save(self, race: int) -> str:
        record = self._latest = await self.client.record(race)
        if race > self._ended_before and self.state.name in record.players:
            keep_last_game(record, self.state.name)
        if not self._record_files:
            return ""
        path = records_directory() / f"{file_stem(self.state)}-{race}.json"
        write_atomically(path, record_json(record))
        return short_path(path)
