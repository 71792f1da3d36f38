"""Sockets, limits, timers and saving: the I/O shell around the referee."""

from arena.server.options import Options
from arena.server.running import running_server

__all__ = ["Options", "running_server"]
