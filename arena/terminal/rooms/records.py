"""Save the record of each race that ends, for `arena replay` and `arena verify`."""

from arena.client import Client
from arena.game import record_json
from arena.protocol import Refused
from arena.storage import data_directory, short_path, write_atomically
from arena.terminal.window import Window


class Records:
    """Saves the record of each race that ends during a visit to a room."""

    def __init__(self, window: Window, client: Client) -> None:
        self.notes: dict[int, str] = {}  # By race: where its record is, or why it is not.
        self._window = window
        self._client = client

    @property
    def up_to_date(self) -> bool:
        result = self._client.state.result
        return result is None or result.race in self.notes

    async def run(self) -> None:
        while True:
            await self._window.until(lambda: not self.up_to_date)
            assert self._client.state.result
            race = self._client.state.result.race
            self.notes[race] = await self._save(race)
            self._window.refresh()

    async def _save(self, race: int) -> str:
        code = "".join(filter(str.isalnum, self._client.state.code))  # A server names no path.
        path = data_directory() / "records" / f"{code}-{race}.json"
        try:
            write_atomically(path, record_json(await self._client.record(race)))
        except (Refused, OSError) as error:
            return f"not saved: {error}"
        return short_path(path)
