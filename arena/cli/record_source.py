"""Find the record that `replay` or `verify` was pointed at."""

import os
import secrets
from pathlib import Path

from arena.client import join_room
from arena.formats import read_record
from arena.game import BadInput, Record, harmless, name_key
from arena.hosting import run_async
from arena.protocol import tidy_code
from arena.server import read_room_store
from arena.storage import solo_directory
from arena.tournament import RESULTS, saved_game


def find_record(
    source: str | None, player: str | None, board: int | None, room: str | None, race: int | None
) -> tuple[Record, str]:
    """The record, and the name in it of the player who was asked for."""
    if source and "://" in source:
        record = run_async(_from_room, source, race)
    elif source and not os.path.isdir(source):
        record = read_record(Path(source))
    elif source and os.path.isfile(Path(source, RESULTS.filename)):
        _, record = saved_game(Path(source), run=None, bot=player, board=board)
        player = None
    else:
        record = _from_server_data(Path(source) if source else None, room, race)
    return record, record.players[_pick(record.players, player)] if record.players else ""


async def _from_room(address: str, race: int | None) -> Record:
    async with join_room(address, f"replay-{secrets.token_hex(2)}", role="watcher") as client:
        state = client.state
        try:
            return await client.record(race or max(state.race - (not state.over), 1))
        finally:
            await client.leave()


def _from_server_data(directory: Path | None, room: str | None, race: int | None) -> Record:
    with read_room_store(directory or solo_directory()) as store:
        record = store.record(room and tidy_code(room), race) if store else None
    if record is None and directory:
        raise BadInput(f"{directory} holds no such finished game, and no tournament")
    if record is None:
        raise BadInput("you have no such finished solo game; name a record, a directory or a room")
    return record


def _pick(names: list[str], wanted: str | None) -> int:
    keys = [name_key(name) for name in names]
    if wanted is not None and name_key(wanted) not in keys:
        raise BadInput(harmless(f"{wanted} did not play; choose from {', '.join(names)}", 600))
    return 0 if wanted is None else keys.index(name_key(wanted))
