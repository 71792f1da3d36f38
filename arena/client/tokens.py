"""The tokens that this device keeps: a file each, so programs never overwrite each other.

A token is for a name in a room, or, with a server's address in the room's place, on its ladders.
"""

import logging
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from arena.client.address import RoomAddress
from arena.game import BadInput, name_key
from arena.storage import (
    UnknownVersion,
    data_directory,
    decode_versioned,
    read_text,
    write_atomically,
)

log = logging.getLogger(__name__)

SEAT_FORMAT = 1
_KEPT_SECONDS = 30 * 86_400  # Four times as long as a server keeps anything that was left.


class _Seat(msgspec.Struct):
    format: int
    room: str
    name: str
    token: str


def keep(room: RoomAddress | str, name: str, token: str) -> None:
    seat = _Seat(SEAT_FORMAT, str(room), name, token)
    try:
        _read(_path(room, name))  # What a newer arena wrote is not ours to replace.
        write_atomically(_path(room, name), msgspec.json.encode(seat))
    except (OSError, UnknownVersion) as error:
        log.warning("cannot keep the token of %s, so a restart would lose it: %s", name, error)
    _prune(data_directory() / "seats")


def recall(room: RoomAddress | str, name: str) -> str | None:
    """Return the token that was kept, if any. Raises `BadInput` if a newer arena kept it."""
    seat = _read(_path(room, name))
    return seat.token if seat else None


def forget(room: RoomAddress | str, name: str, token: str | None) -> None:
    """Drop a token whose seat is gone, unless another program has kept a new one since."""
    with suppress(OSError, UnknownVersion):
        if token and recall(room, name) == token:
            _path(room, name).unlink()


def _prune(directory: Path) -> None:
    """Drop the tokens of seats that this device has not returned to for a long time."""
    for path in directory.glob("*.json"):
        with suppress(OSError, UnknownVersion):
            if path.stat().st_mtime < time.time() - _KEPT_SECONDS and _read(path):
                path.unlink()


def _read(path: Path) -> _Seat | None:
    try:
        return decode_versioned(path, read_text(path, megabytes=1), _Seat, SEAT_FORMAT)
    except UnknownVersion:
        raise
    except (BadInput, msgspec.MsgspecError, RecursionError):
        return None


def _path(room: RoomAddress | str, name: str) -> Path:
    """Return a token's file. Ladders' tokens have their own folder, as they are never pruned."""
    folder = "seats" if isinstance(room, RoomAddress) else "ladder-names"
    key = sha256(f"{room} {name_key(name)}".encode(errors="replace")).hexdigest()[:32]
    return data_directory() / folder / f"{key}.json"
