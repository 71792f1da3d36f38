"""The async client, and putting a bot in a seat."""

from arena.client import tokens
from arena.client.address import (
    LOCAL_ONLY,
    SoloServer,
    is_loopback,
    page_url,
    parse_room,
    parse_server,
)
from arena.client.client import Client
from arena.client.dial import Disconnected
from arena.client.entry import create_room, join_room, ranked_game, solo_game
from arena.client.reconnecting import PASSING
from arena.client.seat import play, take_seat
from arena.client.standings import describe_standing, fetch_ladders, find_standing
from arena.client.state import RoomState

__all__ = [
    "LOCAL_ONLY",
    "PASSING",
    "Client",
    "Disconnected",
    "RoomState",
    "SoloServer",
    "create_room",
    "describe_standing",
    "fetch_ladders",
    "find_standing",
    "is_loopback",
    "join_room",
    "page_url",
    "parse_room",
    "parse_server",
    "play",
    "ranked_game",
    "solo_game",
    "take_seat",
    "tokens",
]
