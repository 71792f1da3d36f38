"""Find the game that `replay` or `verify` was pointed at."""

import os
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from arena.cli.show import output
from arena.client import join_room, last_game, run_async
from arena.formats import read_record, record_files
from arena.game import BadInput, Record, harmless, name_key
from arena.protocol import tidy_code
from arena.runs import RESULTS
from arena.server import SERVER_DATA, read_room_store
from arena.storage import solo_directory
from arena.tournament import saved_game


class _SourceKind(Enum):
    """What a source is called, and the flags that choose a game in it."""

    ROOM = "a room", ("player", "race")
    FILE = "a record file", ("player",)
    FOLDER = "a folder of records", ()
    RESULTS = "a tournament's results", ("player", "board", "run")
    SERVER_DATA = "a server's games", ("player", "room", "race")


class FoundGame(NamedTuple):
    """A record, and the player whose game in it was asked for."""

    record: Record
    player: str
    fault: str | None = None  # A tournament bot's fault, which the record shows as a resignation.
    reason: str = ""
    printed: dict[int, str] | None = None


@dataclass(frozen=True, kw_only=True)
class RecordSource:
    """Where games are kept, and which one is meant.

    With no `place` it is the last game that the player finished in the terminal, or the one that
    `room` and `race` choose among their solo games on this machine.
    """

    place: str | None
    player: str | None
    board: int | None
    run: int | None
    room: str | None
    race: int | None

    def listed(self) -> list[Path]:
        """List the files of a folder of records. Any other source has none."""
        return (
            record_files(Path(self.place))
            if self.place and self._kind is _SourceKind.FOLDER
            else []
        )

    def warn_of_idle_flags(self, warn: Callable[[str], None]) -> None:
        called, heeded = self._kind.value
        for flag in "player", "board", "run", "room", "race":
            if getattr(self, flag) is not None and flag not in heeded:
                warn(f"--{flag} does not apply to {called}, and is ignored")

    def find(self) -> FoundGame:
        if not (self.place or self.room or self.race) and (last := last_game()):
            record = last.record
            output.note(f"Your last game: {_described(record)}, as {last.player}.")
            return FoundGame(record, _pick(record.players, self.player or last.player))
        path = Path(self.place or solo_directory())
        match self._kind:
            case _SourceKind.ROOM:
                record = run_async(_from_room, str(self.place), self.race)
            case _SourceKind.FILE:
                record = read_record(path)
            case _SourceKind.FOLDER:
                raise BadInput(
                    f"{path} is a folder of records; name one, such as {self.listed()[0]}"
                )
            case _SourceKind.RESULTS:
                game, record = saved_game(path, run=self.run, bot=self.player, board=self.board)
                is_fault = str(game.outcome) != str(record.standings[0].status)
                fault, reason = (str(game.outcome), game.reason) if is_fault else (None, "")
                return FoundGame(record, record.players[0], fault, reason, game.printed)
            case _SourceKind.SERVER_DATA:
                record = self._from_server_data(path)
        return FoundGame(record, _pick(record.players, self.player) if record.players else "")

    @property
    def _kind(self) -> _SourceKind:
        if not self.place:
            return _SourceKind.SERVER_DATA
        if "://" in self.place:
            return _SourceKind.ROOM
        if not os.path.isdir(self.place):
            return _SourceKind.FILE
        if os.path.isfile(Path(self.place, RESULTS.filename)):
            return _SourceKind.RESULTS
        is_data = os.path.isfile(Path(self.place, SERVER_DATA.filename))
        return (
            _SourceKind.SERVER_DATA
            if is_data or not record_files(Path(self.place))
            else _SourceKind.FOLDER
        )

    def _from_server_data(self, directory: Path) -> Record:
        with read_room_store(directory) as store:
            record = store.record(self.room and tidy_code(self.room), self.race) if store else None
        if record is None and self.place:
            raise BadInput(f"{directory} holds no such finished game, no tournament and no records")
        if record is None:
            raise BadInput(
                "you have no such finished solo game; name a record, a directory or a room"
            )
        return record


async def _from_room(address: str, race: int | None) -> Record:
    async with join_room(address, f"replay-{secrets.token_hex(2)}", role="watcher") as client:
        state = client.state
        try:
            return await client.record(race or max(state.race - (not state.over), 1))
        finally:
            await client.leave()


def _described(record: Record) -> str:
    kind = f"race {record.race}" if record.kind == "race" else "alone"
    return f"{kind} on {record.rules.level.name}"


def _pick(names: list[str], wanted: str | None) -> str:
    for name in names:
        if wanted is None or name_key(name) == name_key(wanted):
            return name
    raise BadInput(harmless(f"{wanted} did not play; choose from {', '.join(names)}", 600))
