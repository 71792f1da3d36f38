"""Keep a hosted room's results on disk: its records, its CSV file and its web site."""

import csv
import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import trio
from msgspec.structs import replace

from arena.client import Client, file_stem, points_text, ranked_rows
from arena.game import BadInput, Record, inert, race_points
from arena.hosting.room_site import RoomSite
from arena.hosting.seating import save_record
from arena.protocol import Code, Refused, TableRow
from arena.storage import FileKind, FolderKind, check_outputs, check_writable, replace_sheet

_DETAILS = "status", "seconds", "opened"


@dataclass(frozen=True)
class RoomOutputs:
    """Where the results go. None means that they are not wanted in that form."""

    records: Path | None = None
    csv: Path | None = None
    html: Path | None = None

    def check(self, inputs: Iterable[str] = ()) -> None:
        """Refuse a place that cannot be written, or that holds something that must not be lost."""
        check_outputs({FileKind.ROOM_TABLE: self.csv, FolderKind.ROOM: self.html}, inputs)
        if self.records:
            check_writable(self.records / "CODE-1.json")


class RoomFiles:
    """Brings the files up to date. A failure is reported, and tried again at the next update."""

    def __init__(self, client: Client, outputs: RoomOutputs, note: Callable[[str], None]) -> None:
        self._client = client
        self._state = client.state
        self._outputs = outputs
        self._note = note
        self._code = file_stem(client.state)
        self.site = RoomSite(outputs.html, self._code, note) if outputs.html else None
        self._races: dict[int, Record | None] = {}  # None if the server has no record of it.
        self._written: tuple[int, list[TableRow]] = 0, []
        self._one_at_a_time = trio.Lock()

    @property
    def is_up_to_date(self) -> bool:
        wanted = len(self._finished()), self._state.table
        return self._outputs == RoomOutputs() or self._written == wanted

    async def follow_table(self) -> None:
        """Update the files whenever the table changes, as it does when someone is banned."""
        while True:
            table = self._state.table
            await self.update()
            while self._state.table == table:
                await self._client.changed()

    async def update(self) -> None:
        if self.is_up_to_date:
            return
        async with self._one_at_a_time:
            try:
                # A host who returns has missed races, and another may end while these are fetched.
                while missing := [race for race in self._finished() if race not in self._races]:
                    for race in missing:
                        await self._fetch(race)
                self._write()
            except (BadInput, Refused) as error:
                self._note(f"The results were not saved, and will be tried again: {error}")

    def _finished(self) -> range:
        return range(1, self._state.race + self._state.over)

    async def _fetch(self, race: int) -> None:
        try:
            record = await self._client.record(race)
        except Refused as refusal:
            if refusal.code != Code.NO_RECORD:
                raise
            self._note(f"The server has no record of race {race}, so only the table counts it.")
            self._races[race] = None
            return
        if self._outputs.records:
            save_record(record, self._state, self._outputs.records)
        if self.site:
            self.site.add(record)
        self._races[race] = replace(record, moves=[])  # Only its standings are needed again.

    def _write(self) -> None:
        table = self._state.table
        races = [race for race in self._races.values() if race]
        if self._outputs.csv:
            text = _csv_text(self._code, table, races)
            replace_sheet(self._outputs.csv, text, self._note, about=self._code)
        if self.site:
            self.site.show(table, races)
        self._written = len(self._races), table


def _csv_text(code: str, table: list[TableRow], races: list[Record]) -> str:
    """Write the table, with columns for every race."""
    points = {race.race: race_points(race.standings) for race in races}
    columns = ["rank", "name", "points", "wins", "races"]
    columns += [f"race_{number}" for number in points]
    columns += [f"{detail}_{number}" for number in points for detail in _DETAILS]
    text = io.StringIO()
    writer = csv.DictWriter(text, [*columns, "room"])
    writer.writeheader()
    for rank, row in ranked_rows(table):
        cells = {"rank": rank, "name": inert(row.name), "room": code}
        cells |= {"points": points_text(row.points), "wins": row.wins, "races": row.races}
        raced = [(race.race, s) for race in races for s in race.standings if s.name == row.name]
        for number, standing in raced[-row.races :]:  # Any earlier ones were someone else's.
            cells[f"race_{number}"] = points_text(points[number][row.name])
            cells |= {f"{detail}_{number}": getattr(standing, detail) for detail in _DETAILS}
        writer.writerow(cells)
    return text.getvalue()
