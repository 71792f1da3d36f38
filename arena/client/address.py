"""Addresses of servers and rooms, as people type them."""

import re
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import SplitResult, urlsplit

from arena.game import BadInput, harmless
from arena.protocol import is_code, tidy_code


class RoomAddress(NamedTuple):
    """A server, and a room's code on it."""

    server: str
    code: str

    def __str__(self) -> str:
        return f"{self.server}/{self.code}"


class SoloServer(NamedTuple):
    """Where a player's solo games run and, if they will not be saved, the reason."""

    address: str
    unsaved_because: str | None = None


def parse_server(text: str) -> str:
    """Read `ws://host:port`, perhaps with a proxy's path. A bare `host:port` means `ws://`."""
    server = split_url(text).geturl().rstrip("/")
    without_code, _, last = server.rpartition("/")
    if is_code(last) and split_url(server).path:
        raise BadInput(
            f"{server} is a room's address, and its server is {without_code}; "
            f"to host that room again, run: arena room {server}"
        )
    return server


def parse_room(text: str, server: str | None = None) -> RoomAddress:
    """Read `ws://host:port/CODE`, a browser's `http://host:port/#CODE`, or a code on `server`."""
    text = re.sub(r"^http(s?://.*/)#", r"ws\1", text.strip())
    if "/" in text or ":" in text:
        url = split_url(text)
        path, _, text = url.path.rstrip("/").rpartition("/")
        server = url._replace(path=path).geturl().rstrip("/")
    elif server:
        server = parse_server(server)
    if not (text.isascii() and text.isalnum()):
        raise BadInput("a room is a code such as K7QM3X, or an address: ws://host:port/K7QM3X")
    if not server:
        raise BadInput(
            f"on which server is room {text}? Give ws://host:port/{text}, "
            "or use --server or ARENA_SERVER"
        )
    return RoomAddress(server, tidy_code(text))


def page_url(address: str) -> str:
    """Return the web address that goes with a server's or a room's address."""
    return address.replace("ws", "http", 1)


def is_loopback(address: str) -> bool:
    """Say whether the host in `address` is a loopback name or number."""
    try:
        host = urlsplit(address).hostname or ""
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def split_url(text: str) -> SplitResult:
    text = text.strip()
    try:
        url = urlsplit(text if "://" in text else f"ws://{text}")
        plain = text.isascii() and text.isprintable() and " " not in text
        if plain and url.scheme in ("ws", "wss") and url.hostname and url.port != 0:
            return url._replace(query="", fragment="")
    except ValueError:
        pass
    raise BadInput(
        f"{harmless(text)} is not a server's address; write ws://host:port or wss://host"
    )
