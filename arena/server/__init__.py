"""Sockets, limits, timers and saving: the I/O shell around the referee."""

# mypy: implicit-reexport
from arena.server.options import (
    Options,
    default_data_directory,
    load_tls,
    parse_ladders,
    parse_limits,
)
from arena.server.running import running_server, serve_until_signalled
from arena.server.schema import SERVER_DATA
from arena.server.store import read_room_store, remove_name
