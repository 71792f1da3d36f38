"""What a room or a request will cost, estimated from sizes alone.

No estimate looks at the mines, or the time that a reply takes could give one away.
"""

from arena.protocol import requests
from arena.referee import Lobby, Peer, RoomSize
from arena.server.turns import LIGHT_SECONDS

LONG_MESSAGE_BYTES = 1024
HEAVY_SECONDS = 2 * LIGHT_SECONDS  # For work whose size is not known, but may be great.


def seconds(size: RoomSize) -> float:
    """Estimate the longest event in such a room: a deal, a flood or a result."""
    return (size.cells + size.mines + size.marks + 20 * size.members + 3 * size.names) / 1e6


def memory_bytes(size: RoomSize) -> int:
    boards = (size.cells + 600) * (size.boards + 1)
    people = 1500 * size.members + 1000 * size.names
    return 2000 + boards + 64 * size.mines + 140 * size.marks + people


def disk_bytes(size: RoomSize) -> int:
    """Estimate a room's saved size before any move is made."""
    return 600 + 10 * size.mines + 300 * size.members + 100 * size.names


def seconds_to_read(data_bytes: int) -> float:
    """Estimate the time to decode that much of a request or a saved room, and to act on it."""
    return data_bytes / 5e6


def seconds_for(lobby: Lobby, peer: Peer, request: requests.Request) -> float | None:
    """Estimate what the request will take, or return None if it is sure to be quick."""
    room = lobby.room_for(peer, request)
    size = room.size if room else RoomSize(members=0)
    match request:
        case requests.Hello() | requests.Ping():
            return None
        case requests.Open() | requests.SetMark():
            # A move touches one board, however many are in the room. Few moves flood a large one.
            one_board = RoomSize(members=1, cells=size.cells, mines=size.mines)
            return None if seconds(one_board) <= LIGHT_SECONDS else 0.0
        case requests.GetRecord():
            return max(seconds(size), HEAVY_SECONDS)
    return max(seconds(size), seconds(lobby.size_after(peer, request) or size))
