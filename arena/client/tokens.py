"""The seat tokens that this device keeps: a file each, so programs never overwrite each other."""

import logging
from hashlib import sha256
from pathlib import Path

import msgspec

from arena.client.address import RoomAddress
from arena.game import name_key
from arena.storage import data_directory, write_atomically

log = logging.getLogger(__name__)

SEAT_FORMAT = 1


class _Seat(msgspec.Struct):
    format: int
    room: str
    name: str
    token: str


def keep(room: RoomAddress, name: str, token: str) -> None:
    seat = _Seat(SEAT_FORMAT, str(room), name, token)
    try:
        write_atomically(_path(room, name), msgspec.json.encode(seat))
    except OSError as error:
        log.warning("cannot keep the token of this seat, so a restart would lose it: %s", error)


def recall(room: RoomAddress, name: str) -> str | None:
    try:
        return msgspec.json.decode(_path(room, name).read_bytes(), type=_Seat).token
    except (OSError, msgspec.MsgspecError):
        return None


def _path(room: RoomAddress, name: str) -> Path:
    key = sha256(f"{room} {name_key(name)}".encode(errors="replace")).hexdigest()[:32]
    return data_directory() / "seats" / f"{key}.json"
