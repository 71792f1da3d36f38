"""Who is in a room: members, their connections, the seats, the host, and who may come back."""

from functools import lru_cache
from math import inf

from arena.game import Role, Rules, name_key
from arena.referee.effects import Peer
from arena.referee.saved import Member


class Roster:
    """A room's members, and which of them are connected.

    The `owner` is the host by right. While the owner is away another member may stand in as
    `host`, and the owner takes over again on returning.
    """

    def __init__(self) -> None:
        self.members: list[Member] = []  # In order of arrival.
        self.present: dict[Peer, Member] = {}
        self.absent: list[Member] = []  # They lost their place by absence, but keep their names.
        self.banned: list[str] = []  # As `name_key` gives them.
        self.host: Member | None = None
        self.owner: Member | None = None
        self.hostless_since: float | None = None

    @property
    def racers(self) -> list[Member]:
        return [member for member in self.members if member.seated]

    @property
    def name_holders(self) -> list[Member]:
        return self.members + self.absent

    @property
    def host_gone_since(self) -> float:
        since = self.host.away_since if self.host else self.hostless_since
        return inf if since is None else since

    @property
    def next_host(self) -> Member | None:
        """The longest-present person who came to race, and so could take over from the host."""
        here = (m for m in self.members if m.away_since is None and m is not self.host)
        return next((member for member in here if member.wants_seat and not member.bot), None)

    def named(self, name: str) -> Member | None:
        """Find the member, or the absent former member, who holds `name`."""
        key = name_key(name)
        return next((member for member in self.name_holders if name_key(member.name) == key), None)

    def connect(self, peer: Peer, member: Member) -> None:
        if member in self.absent:
            self.absent.remove(member)
            self.members.append(member)
        if member is self.owner:
            self.host = member
        self.present[peer] = member
        member.away_since = None

    def detach(self, member: Member) -> list[Peer]:
        """Take `member`'s connection from them, and return it if there was one."""
        peers = [peer for peer, other in self.present.items() if other is member]
        for peer in peers:
            del self.present[peer]
        return peers

    def remove(self, member: Member, now: float) -> list[Peer]:
        """Free `member`'s place and name, and return their connection if they had one."""
        (self.absent if member in self.absent else self.members).remove(member)
        if member is self.owner:
            self.owner = None
        if member is self.host:
            self.host, self.hostless_since = None, now
        return self.detach(member)

    def free_place(self, member: Member) -> None:
        """Free an absent member's place. They keep their name if they raced or own the room."""
        self.members.remove(member)
        if member.race or member is self.owner:
            self.absent.append(member)

    def fill_vacancies(self, seats: int) -> None:
        """Give free seats to those who wait for one, and find a host if there is none."""
        free = seats - len(self.racers)
        for member in self.members:
            if free and member.wants_seat and not member.seated and member.away_since is None:
                member.seated = True
                free -= 1
        self.host = self.host or self.next_host
        self.owner = self.owner or self.host


def role(member: Member) -> Role:
    return Role.RACER if member.seated else Role.WATCHER


def may_watch(name: str, rules: Rules) -> bool:
    if isinstance(rules.watchers, str):
        return rules.watchers == "anyone"
    return name_key(name) in _keys(rules.watchers)


@lru_cache(maxsize=16)
def _keys(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(name_key, names))
