"""Who is in a room: members, their connections, the seats and the host."""

from functools import lru_cache
from math import inf

from arena.game import SEATS, Role, Rules, name_key
from arena.protocol import MemberInfo
from arena.referee.effects import Peer
from arena.referee.saved import Member


class Roster:
    """A room's members, and which of them are connected."""

    def __init__(self) -> None:
        self.members: list[Member] = []  # In order of arrival.
        self.present: dict[Peer, Member] = {}
        self.host: Member | None = None
        self.hostless_since: float | None = None

    @property
    def racers(self) -> list[Member]:
        return [member for member in self.members if member.seated]

    @property
    def seat_is_free(self) -> bool:
        return len(self.racers) < SEATS

    @property
    def host_gone_since(self) -> float:
        since = self.host.away_since if self.host else self.hostless_since
        return inf if since is None else since

    @property
    def heir(self) -> Member | None:
        """The longest-present person who could take over from the host."""
        here = (member for member in self.members if member.away_since is None)
        return next((member for member in here if not member.bot and member is not self.host), None)

    def named(self, name: str) -> Member | None:
        key = name_key(name)
        return next((member for member in self.members if name_key(member.name) == key), None)

    def connect(self, peer: Peer, member: Member) -> None:
        self.present[peer] = member
        member.away_since = None

    def detach(self, member: Member) -> list[Peer]:
        """Take `member`'s connection from them, and return it if there was one."""
        peers = [peer for peer, other in self.present.items() if other is member]
        for peer in peers:
            del self.present[peer]
        return peers

    def remove(self, member: Member, now: float) -> list[Peer]:
        self.members.remove(member)
        if member is self.host:
            self.host, self.hostless_since = None, now
        return self.detach(member)

    def fill_vacancies(self) -> None:
        """Give free seats to those who wait for one, and find a host if there is none."""
        free = SEATS - len(self.racers)
        for member in self.members:
            if free and member.wants_seat and not member.seated and member.away_since is None:
                member.seated = True
                free -= 1
        self.host = self.host or self.heir

    def info(self) -> list[MemberInfo]:
        return [
            MemberInfo(
                member.name, role(member), member.away_since is None, member.wins, member.bot
            )
            for member in self.members
        ]


def role(member: Member) -> Role:
    return Role.RACER if member.seated else Role.WATCHER


def may_watch(name: str, rules: Rules) -> bool:
    if isinstance(rules.watchers, str):
        return rules.watchers == "anyone"
    return name_key(name) in _keys(rules.watchers)


@lru_cache(maxsize=16)
def _keys(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(name_key, names))
