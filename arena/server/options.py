"""How an operator wants a server run."""

import ssl
from dataclasses import dataclass, field
from pathlib import Path

from arena.protocol.limits import Limits


@dataclass(frozen=True)
class Options:
    host: str = "127.0.0.1"
    port: int = 0  # Any free one.
    data: Path | None = None  # None keeps nothing on disk.
    limits: Limits = field(default_factory=Limits)
    tls: ssl.SSLContext | None = None
    origins: tuple[str, ...] = ()  # The web pages that may connect; "*" allows any.
    behind_proxy: bool = False
