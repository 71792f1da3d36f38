"""A hosted room's results as a web site: the table, every race, and each racer's replay of it.

index.html          the latest room
CODE.html           the same page, which stays when another room uses the folder
CODE/race-3.json    a race's record
CODE/race-3-7.html  the replay of the seventh racer in its standings
CODE/assets/        what the replays share
"""

import os
from collections import deque
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

import trio
import trio_parallel

from arena.client import points_text, ranked_rows
from arena.formats import read_record
from arena.game import BadInput, Record, race_points, record_json
from arena.protocol import TableRow, is_code
from arena.replay import REPLAY_ASSETS, Replay, replay_page
from arena.storage import replace_text
from arena.web import BackLink, asset, render


class RoomSite:
    """Writes the table and records at once. Replays are slow, so they follow in the background."""

    def __init__(self, folder: Path, code: str, note: Callable[[str], None]) -> None:
        self.backlog: deque[int] = deque()  # The races whose replays are still to be written.
        self._folder = folder
        self._code = code
        self._note = note
        self._table: Sequence[TableRow] = []
        self._races: Sequence[Record] = []
        self._replayed: set[int] = set()
        self._shown = trio.Event()

    def add(self, record: Record) -> None:
        for name in REPLAY_ASSETS:
            replace_text(self._folder / self._code / "assets" / name, asset(name))
        if not (path := self._record_path(record.race)).exists():  # Its time dates the race.
            replace_text(path, record_json(record).decode())
        self.backlog.append(record.race)

    def show(self, table: Sequence[TableRow], races: Sequence[Record]) -> None:
        self._table, self._races = table, races
        self._write_index()
        self._shown.set()

    async def write_replays(self) -> None:
        """Work off the backlog in another process, since this one may be serving the next race."""
        while True:
            await self._shown.wait()
            self._shown = trio.Event()
            while self.backlog:
                path = self._record_path(self.backlog[0])
                try:
                    await trio_parallel.run_sync(_write_at_low_priority, path, kill_on_cancel=True)
                    self._replayed.add(self.backlog.popleft())
                    self._write_index()
                except (BadInput, trio_parallel.BrokenWorkerError) as error:
                    self._note(f"The replays were not saved, and will be tried again: {error}")
                    break

    def finish(self) -> None:
        """Write the replays that are left, in this process."""
        while self.backlog:
            _write_replays(self._record_path(self.backlog[0]))
            self._replayed.add(self.backlog.popleft())
            self._write_index()

    def _record_path(self, race: int) -> Path:
        return self._folder / self._code / f"race-{race}.json"

    def _write_index(self) -> None:
        rooms = [page for page in self._folder.glob("*.html") if is_code(page.stem)]
        page = render(
            "room/results.html",
            code=self._code,
            table=ranked_rows(self._table),
            races=self._races,
            replayed=self._replayed,
            saved_at={race.race: _saved_at(self._record_path(race.race)) for race in self._races},
            other_rooms=sorted(
                (_saved_at(page), page.stem) for page in rooms if page.stem != self._code
            ),
            points_text=points_text,
            race_points=race_points,
        )
        for name in self._code, "index":
            replace_text(self._folder / f"{name}.html", page)


def _saved_at(path: Path) -> datetime:
    """Return when the file was written, in local time. One that was deleted counts as new."""
    return datetime.fromtimestamp(path.stat().st_mtime) if path.exists() else datetime.now()


def _write_at_low_priority(record_path: Path) -> None:
    os.setpriority(os.PRIO_PROCESS, 0, max(os.getpriority(os.PRIO_PROCESS, 0), 10))
    _write_replays(record_path)


def _write_replays(record_path: Path) -> None:
    """Write the missing replays of a record beside it."""
    record = read_record(record_path)
    back = BackLink(f"../{record_path.parent.name}.html#race-{record.race}", "All races")
    for number, standing in enumerate(record.standings, 1):
        path = record_path.with_name(f"{record_path.stem}-{number}.html")
        if not path.exists():
            replay = Replay(record, standing.name)
            replace_text(path, replay_page(replay, assets="assets/", back=back))
