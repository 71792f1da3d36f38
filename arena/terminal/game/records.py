"""Save the record of each game that ends, and open the player's replay of it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio

from arena.client import Client, file_stem, keep_last_game
from arena.game import BadInput, Record, record_json
from arena.protocol import Refused
from arena.storage import data_directory, short_path, write_atomically
from arena.terminal.drawing.key_bar import Hint
from arena.terminal.drawing.text import sentence
from arena.terminal.services import Services
from arena.terminal.tasks import alongside
from arena.terminal.viewer import Viewer
from arena.terminal.window import Window

REPLAY = Hint("v", "replay")
_FAREWELL_SECONDS = 2


class Records:
    """Follows one stay in a room. A game that the player finishes becomes their last game.

    With `as_files`, each record also gets a file of its own. A watcher has no `services`.
    """

    def __init__(
        self, window: Window, client: Client, services: Services | None, *, as_files: bool
    ) -> None:
        self.notes: dict[int, str] = {}  # By race: where its record is, or why it is not.
        self._window = window
        self._client = client
        self._state = client.state
        self._services = services
        self._as_files = as_files
        self._latest: Record | None = None
        self._ended_before = self._state.result.race if self._state.result else 0

    @property
    def can_replay(self) -> bool:
        return bool(self._services and self._state.over and self._state.status)

    @asynccontextmanager
    async def kept(self) -> AsyncIterator[None]:
        """Save records during the block, and wait a moment for the last one after it."""
        async with alongside(self._run):
            yield
            with trio.move_on_after(_FAREWELL_SECONDS):
                await self._window.until(self._is_up_to_date)

    async def replay(self) -> None:
        """Show the replay of the game that has ended. It does nothing while one is running."""
        if not (self._services and self.can_replay):
            return
        race = self._state.race
        await self._window.until(self._is_up_to_date)
        try:
            if self._latest is None or self._latest.race != race:
                raise BadInput(f"its record was {self.notes.get(race, 'not saved')}")
            game = self._services.replay(self._latest, self._state.name)
        except BadInput as error:
            self._window.notify(sentence(f"there is no replay, as {error}"))
        else:
            await Viewer(game).run(self._window)

    def _is_up_to_date(self) -> bool:
        return self._state.result is None or self._state.result.race in self.notes

    async def _run(self) -> None:
        while True:
            await self._window.until(lambda: not self._is_up_to_date())
            assert self._state.result
            race = self._state.result.race
            try:
                self.notes[race] = await self._save(race)
            except (Refused, OSError) as error:
                self.notes[race] = f"not saved: {error}"
            self._window.refresh()

    async def _save(self, race: int) -> str:
        record = self._latest = await self._client.record(race)
        if race > self._ended_before and self._state.name in record.players:
            keep_last_game(record, self._state.name)
        if not self._as_files:
            return ""
        path = data_directory() / "records" / f"{file_stem(self._state)}-{race}.json"
        write_atomically(path, record_json(record))
        return short_path(path)
