"""Rebuild a room from its saved facts."""

from collections.abc import Iterable, Mapping

from arena.game import Move
from arena.referee.effects import Peer
from arena.referee.layout import Layout
from arena.referee.pace import Pace
from arena.referee.points_table import PointsTable
from arena.referee.race import Race
from arena.referee.room import Room
from arena.referee.saved import RoomKind, SavedMark, SavedRace, SavedRoom
from arena.referee.size import RoomSize, size_of


class Restoration:
    """A room being rebuilt. A long game can be replayed a little at a time."""

    def __init__(self, saved: SavedRoom, play: Iterable[Move | SavedMark]) -> None:
        self.saved = saved
        self._play = iter(play)
        self._race = _unplayed(saved.race) if saved.race else None
        self._pace = Pace.of(saved.race.rules) if saved.race else None

    @property
    def size(self) -> RoomSize:
        return size_of(self._race, len(self.saved.members), self.saved.names)

    def replay_one(self) -> bool:
        """Make the next move or mark again, or return False if there are no more."""
        fact, race = next(self._play, None), self._race
        if race is None or self.saved.race is None:
            return False
        if isinstance(fact, Move):
            race.replay(fact)
            race.moves.clear()
            if self._pace:
                self._pace.replay(fact)
            return True
        if self.saved.race.begun and not race.begun:
            race.begin()
        if fact:
            race.boards[fact.player].mark(fact.cell, fact.mark)
        return fact is not None

    def fill(self, room: Room, present: Mapping[Peer, str], now: float) -> None:
        """Put the saved state into a new `room`.

        The members in `present` are connected. Any other who was connected when the room was
        saved counts as away since `now`.
        """
        while self.replay_one():
            pass
        saved = self.saved
        roster = room.roster
        roster.members, roster.hostless_since = saved.members, saved.hostless_since
        roster.absent, roster.banned = saved.absent, saved.banned
        roster.host = roster.named(saved.host) if saved.host else None
        roster.owner = roster.named(saved.owner) if saved.owner else None
        room.table, room.previous_winner = PointsTable(saved.scores), saved.previous_winner
        for member in roster.members:
            if member.away_since is None:
                member.away_since = now
        members = {member.name: member for member in roster.members}
        for peer, name in present.items():
            roster.connect(peer, members[name])
        if saved.race and self._race:
            room.race, room.clock, room.pace = self._race, saved.race.clock, self._pace
            if saved.race.over:
                room.race.stop()
            if room.kind is RoomKind.SOLO and not present:
                room.clock.stop(now)


def _unplayed(saved: SavedRace) -> Race:
    layout = Layout(saved.rules.level, saved.start, saved.mines) if saved.start else None
    return Race(saved.number, saved.rules, saved.secret, saved.players, layout)
