"""The limits that outlast one connection: by address, and by the seat that is being guessed at."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv6Address, ip_address, ip_network
from math import inf

from arena.game import name_key
from arena.protocol import (
    Code,
    Create,
    Error,
    Join,
    Joined,
    Limits,
    Message,
    Refused,
    Request,
    Solo,
    tidy_code,
)
from arena.server.quota import Buckets

LOOPBACK = "loopback"


def source(address: str) -> str:
    """Who an address counts as. One IPv6 subscriber holds a whole /64."""
    with suppress(ValueError):
        ip = ip_address(address)
        if isinstance(ip, IPv6Address):
            ip = ip.ipv4_mapped or ip
        if ip.is_loopback:
            return LOOPBACK
        return str(ip_network((int(ip), 64), strict=False) if ip.version == 6 else ip)
    return "unknown"


class AddressLimits:
    """Counts each address's connections, new rooms and wrong guesses, and refuses the excess.

    The machine's own programs are trusted with any number of connections and rooms.
    """

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._connections: Counter[str] = Counter()
        self._rooms = Buckets(limits.rooms_per_hour, 3600)
        self._codes = Buckets(limits.wrong_codes_per_minute, 60)
        self._passwords = Buckets(limits.wrong_passwords_per_hour, 3600)

    @contextmanager
    def connection(self, address: str) -> Iterator[float]:
        """Count a connection, and give the share of its address's limit that is now in use."""
        self._connections[address] += 1
        try:
            most = inf if address == LOOPBACK else self._limits.connections_per_address
            yield self._connections[address] / most
        finally:
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]

    def check(
        self, address: str, name: str, request: Request, now: float, *, has_seat: bool
    ) -> None:
        """Refuse an entry from someone who has tried too much. A good token always gets in."""
        if isinstance(request, Create | Solo) and not self._rooms.has(address, now):
            raise Refused(Code.RATE_LIMITED, "too many new rooms from this address; try later")
        if isinstance(request, Join) and not has_seat:
            if not self._codes.has(address, now):
                raise Refused(Code.RATE_LIMITED, "too many wrong room codes; wait a minute")
            if request.password and not self._passwords.has(_seat(request, name), now):
                raise Refused(Code.RATE_LIMITED, "too many wrong passwords; wait a few minutes")

    def note(self, address: str, name: str, request: Request, reply: Message, now: float) -> None:
        if isinstance(request, Create | Solo) and isinstance(reply, Joined) and address != LOOPBACK:
            self._rooms.spend(address, now)
        elif isinstance(request, Join) and isinstance(reply, Error):
            if reply.code == Code.NO_ROOM:
                self._codes.spend(address, now)
            elif reply.code == Code.BAD_PASSWORD:
                self._passwords.spend(_seat(request, name), now)

    def tidy(self, now: float) -> None:
        for buckets in self._rooms, self._codes, self._passwords:
            buckets.forget_full(now)


def _seat(join: Join, name: str) -> tuple[str, str]:
    return tidy_code(join.code), name_key(name)
