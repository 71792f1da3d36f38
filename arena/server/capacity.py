"""Refuse what would take more memory or disk than there is, before any work is done for it."""

from arena.protocol import requests
from arena.referee import Peer, RoomSize
from arena.server import costs
from arena.server.hub import Hub


def check_capacity(hub: Hub, peer: Peer, address: str, request: requests.Request) -> None:
    """Raise `Refused` if the request does not fit. Returning, leaving and resigning always do."""
    room, disk = hub.lobby.room_for(peer, request), hub.store.space
    if room and isinstance(request, requests.Open | requests.Configure):
        disk.check_growth(room.code)
    elif room and isinstance(request, requests.SetMark):
        disk.check_growth(room.code)
        hub.loaded.check(room.code, room.size._replace(marks=room.size.marks + 1))
    elif size := hub.lobby.size_after(peer, request):
        hub.loaded.check(room.code if room else None, size)
        if room is None:
            disk.check_new_game(address, costs.disk_bytes(size))
        elif _is_larger_game(size, room.size):
            disk.check_new_game(disk.rooms[room.code].address, costs.disk_bytes(size))
        elif size.members > room.size.members:
            disk.check_growth(room.code)


def _is_larger_game(new: RoomSize, old: RoomSize) -> bool:
    return new.cells > old.cells or new.mines > old.mines or new.boards > old.boards
