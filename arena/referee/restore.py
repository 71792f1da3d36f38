"""Rebuild a room from its saved facts."""

from collections.abc import Mapping

from arena.protocol import Limits
from arena.referee.effects import Entropy, Peer
from arena.referee.layout import Layout
from arena.referee.race import Race
from arena.referee.room import Room
from arena.referee.saved import SavedRace, WholeRoom
from arena.referee.shared_room import SharedRoom
from arena.referee.solo_room import SoloRoom


def restore(
    code: str,
    whole: WholeRoom,
    present: Mapping[Peer, str],
    now: float,
    limits: Limits,
    entropy: Entropy,
) -> Room:
    """`present` names the members who are still connected; the others left by `now`."""
    saved = whole.room
    room = (SoloRoom if saved.solo else SharedRoom)(code, saved.rules, limits, entropy)
    roster = room.roster
    roster.members, roster.hostless_since = saved.members, saved.hostless_since
    roster.host = roster.named(saved.host) if saved.host else None
    for member in roster.members:
        if member.away_since is None:
            member.away_since = now
    members = {member.name: member for member in roster.members}
    for peer, name in present.items():
        roster.connect(peer, members[name])
    if saved.race:
        room.race, room.clock = _race(saved.race, whole), saved.race.clock
        if saved.solo and not present:
            room.clock.stop(now)
    return room


def _race(saved: SavedRace, whole: WholeRoom) -> Race:
    layout = Layout(saved.rules.level, saved.start, saved.mines) if saved.start else None
    race = Race(saved.number, saved.rules, saved.secret, saved.players, layout)
    for move in whole.moves:
        race.replay(move)
    if saved.begun and not race.begun:
        race.begin()
    for player, cell, mark in whole.marks:
        race.boards[player].mark(cell, mark)
    if saved.over:
        race.stop()
    return race
