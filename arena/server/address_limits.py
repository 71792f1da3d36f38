"""The limits that outlast one connection: by address, and by the seat that is being guessed at."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv6Address, ip_address, ip_network
from math import inf
from typing import NamedTuple

from arena.game import name_key
from arena.protocol import (
    Code,
    Create,
    Error,
    Join,
    Joined,
    Limits,
    Message,
    Ranked,
    Refused,
    Request,
    Solo,
    tidy_code,
)
from arena.referee import Bucket

LOOPBACK = "loopback"


def source(address: str) -> str:
    """Return the key that an address is counted under. One IPv6 subscriber holds a whole /64."""
    with suppress(ValueError):
        ip = ip_address(address)
        if isinstance(ip, IPv6Address):
            ip = ip.ipv4_mapped or ip
        if ip.is_loopback:
            return LOOPBACK
        return str(ip_network((int(ip), 64), strict=False) if ip.version == 6 else ip)
    return "unknown"


class Attempt(NamedTuple):
    """A request to enter a room or a ladder, and who makes it."""

    address: str
    name: str
    request: Request
    has_token: bool  # The token is valid.
    name_is_free: bool  # Nobody on the ladder has the name.


class AddressLimits:
    """Counts each address's connections, new rooms and names, and wrong guesses.

    The machine's own programs are trusted with any number of connections, rooms and names.
    """

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._connections: Counter[str] = Counter()
        self._rooms = _Buckets(limits.rooms_per_hour, 3600)
        self._names = _Buckets(limits.names_per_day, 86_400)
        self._codes = _Buckets(limits.wrong_codes_per_minute, 60)
        self._passwords = _Buckets(limits.wrong_passwords_per_hour, 3600)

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

    def check(self, attempt: Attempt, now: float) -> None:
        """Refuse an entry from someone who has tried too much. A good token always gets in."""
        address, name, request, has_token, name_is_free = attempt
        if has_token:
            return
        if isinstance(request, Create | Solo) and not self._rooms.has(address, now):
            raise Refused(Code.RATE_LIMITED, "too many new rooms from this address; try later")
        if isinstance(request, Ranked) and name_is_free:
            if not self._names.has(address, now):
                raise Refused(Code.RATE_LIMITED, "too many new names from this address; try later")
        elif isinstance(request, Join | Ranked):
            if isinstance(request, Join):
                self.check_code(address, now)
            if request.password and not self._passwords.has(_password_key(request, name), now):
                raise Refused(Code.RATE_LIMITED, "too many wrong passwords; wait a few minutes")

    def note(self, attempt: Attempt, reply: Message, now: float) -> None:
        address, name, request, _, name_is_free = attempt
        if isinstance(reply, Joined) and address != LOOPBACK:
            if isinstance(request, Create | Solo):
                self._rooms.spend(address, now)
            elif isinstance(request, Ranked) and name_is_free:
                self._names.spend(address, now)
        elif isinstance(reply, Error) and isinstance(request, Join | Ranked):
            if reply.code == Code.NO_ROOM:
                self.note_wrong_code(address, now)
            elif reply.code == Code.BAD_PASSWORD:
                self._passwords.spend(_password_key(request, name), now)

    def check_code(self, address: str, now: float) -> None:
        """Refuse even a right code from an address that has tried too many wrong ones."""
        if not self._codes.has(address, now):
            raise Refused(Code.RATE_LIMITED, "too many wrong room codes; wait a minute")

    def note_wrong_code(self, address: str, now: float) -> None:
        self._codes.spend(address, now)

    def tidy(self, now: float) -> None:
        for buckets in self._rooms, self._names, self._codes, self._passwords:
            buckets.forget_full(now)


def _password_key(request: Join | Ranked, name: str) -> tuple[str | None, str]:
    """Identify whose password is tried: that of a seat in a room, or of a name on the ladder."""
    return tidy_code(request.code) if isinstance(request, Join) else None, name_key(name)


class _Buckets:
    """A bucket of `size` for each key, which refills over `seconds`."""

    def __init__(self, size: float, seconds: float) -> None:
        self._size = size
        self._rate = size / seconds
        self._buckets: dict[Hashable, Bucket] = {}

    def has(self, key: Hashable, now: float) -> bool:
        return key not in self._buckets or self._buckets[key].has(1, now)

    def spend(self, key: Hashable, now: float) -> None:
        self._buckets.setdefault(key, Bucket(self._size, self._rate)).spend(1, now)

    def forget_full(self, now: float) -> None:
        self._buckets = {key: b for key, b in self._buckets.items() if not b.is_full(now)}
