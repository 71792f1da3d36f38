"""The async client, and putting a bot in a seat."""

# mypy: implicit-reexport
from arena.client import tokens
from arena.client.address import (
    RoomAddress,
    SoloServer,
    is_loopback,
    page_url,
    parse_room,
    parse_server,
)
from arena.client.bot_seat import play, take_seat
from arena.client.client import Client
from arena.client.entry import create_room, join_room, ranked_game, solo_game
from arena.client.invitations import invitation
from arena.client.link import Disconnected
from arena.client.reconnecting import RETRYABLE
from arena.client.records import file_stem, keep_last_game, last_game, records_directory
from arena.client.standings import (
    describe_result,
    describe_standing,
    fetch_ladders,
    find_standing,
    points_text,
    ranked_rows,
)
from arena.client.state import RoomState
from arena.client.tasks import alongside, run_async
