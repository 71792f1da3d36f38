"""The records that this machine keeps: their file names, and the player's last game."""

from pathlib import Path

import msgspec

from arena.client.state import RoomState
from arena.game import BadInput, Record
from arena.storage import data_directory, decode_versioned, read_text, write_atomically

_LAST_GAME_FORMAT = 1
_MEGABYTES = 65


class LastGame(msgspec.Struct, frozen=True):
    """The last game that the player finished in the terminal, on whichever server."""

    format: int
    player: str
    record: Record


def file_stem(state: RoomState) -> str:
    """Return the room's code for use in a file's name. A server must not choose the path."""
    return "".join(filter(str.isalnum, state.code)) or "room"


def records_directory() -> Path:
    return data_directory() / "records"


def keep_last_game(record: Record, player: str) -> None:
    """Save `record` as the player's last game. Raises `OSError` if that fails."""
    write_atomically(_path(), msgspec.json.encode(LastGame(_LAST_GAME_FORMAT, player, record)))


def last_game() -> LastGame | None:
    if not (path := _path()).exists():
        return None
    try:
        return decode_versioned(path, read_text(path, _MEGABYTES), LastGame, _LAST_GAME_FORMAT)
    except (msgspec.MsgspecError, RecursionError):
        raise BadInput(f"{path} is damaged; delete it, or name a record") from None


def _path() -> Path:
    return data_directory() / "last-game.json"
