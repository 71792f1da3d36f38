"""The async client, and putting a bot in a seat."""

# mypy: implicit-reexport
from arena.client import tokens
from arena.client.address import (
    LOCAL_ONLY,
    RoomAddress,
    SoloServer,
    is_loopback,
    page_url,
    parse_room,
    parse_server,
)
from arena.client.client import Client
from arena.client.dial import Disconnected
from arena.client.entry import create_room, join_room, ranked_game, solo_game
from arena.client.points import points_text, ranked_rows
from arena.client.reconnecting import PASSING
from arena.client.records import file_stem, keep_last_game, last_game
from arena.client.seat import play, take_seat
from arena.client.standings import describe_standing, fetch_ladders, find_standing
from arena.client.state import RoomState
