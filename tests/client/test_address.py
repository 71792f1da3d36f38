"""A room's address is not taken for a server's."""

import pytest

from arena.client import parse_room, parse_server
from arena.game import BadInput


@pytest.mark.parametrize(
    "text", ["ws://club:1/K7QM3X", "club:1/K7QM3X/", "wss://club/arena/K7QM3X"]
)
def test_a_rooms_address_is_refused_as_a_server(text):
    with pytest.raises(BadInput, match="is a room's address"):
        parse_server(text)


@pytest.mark.parametrize("server", ["wss://club/arenas", "wss://club/arena2", "ws://SERVER"])
def test_a_proxys_path_or_a_host_may_resemble_a_code(server):
    assert parse_server(server) == server
    assert parse_room(f"{server}/k7qm3x") == parse_room("k7qm3x", server) == (server, "K7QM3X")


def test_the_address_of_a_rooms_page_names_the_room_too():
    assert str(parse_room("https://club.example/#k7qm3x")) == "wss://club.example/K7QM3X"
