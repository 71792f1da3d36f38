"""Find the finished games of the player that this machine has saved."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager

from arena.client import last_game, records_directory
from arena.formats import read_record, record_files
from arena.game import BadInput, Record, name_key
from arena.server import read_room_store
from arena.storage import solo_directory


def saved_games(name: str, report: Callable[[str], None]) -> Generator[tuple[Record, str]]:
    """Yield each game with the player's name in it. A game may come twice.

    The last game comes first, then the solo games, and then the records of races in which `name`
    played, each with the newest first. `report` is told of whatever cannot be read.
    """
    with _reporting(report):
        if last := last_game():
            yield last.record, last.player
    with _reporting(report), read_room_store(solo_directory()) as store:
        for record in store.records() if store else ():
            yield from _as_player(record, name)
    with _reporting(report):
        paths = record_files(records_directory())
        for path in sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True):
            with _reporting(report):
                yield from _as_player(read_record(path), name)


def _as_player(record: Record, name: str) -> Iterator[tuple[Record, str]]:
    for player in record.players:
        if record.kind == "solo" or name_key(player) == name_key(name):
            yield record, player


@contextmanager
def _reporting(report: Callable[[str], None]) -> Iterator[None]:
    try:
        yield
    except (BadInput, OSError) as error:
        report(str(error))
