"""Sockets, limits, timers and saving: the I/O shell around the referee."""

from arena.server.foreground import serve_until_signalled
from arena.server.options import (
    Options,
    default_data_directory,
    load_tls,
    parse_ladders,
    parse_limits,
)
from arena.server.removal import remove_name
from arena.server.running import running_server
from arena.server.schema import SERVER_DATA
from arena.server.store import read_room_store

__all__ = [
    "SERVER_DATA",
    "Options",
    "default_data_directory",
    "load_tls",
    "parse_ladders",
    "parse_limits",
    "read_room_store",
    "remove_name",
    "running_server",
    "serve_until_signalled",
]
