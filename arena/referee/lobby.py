"""The referee's entry point: greet connections, and take each request to its room."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from math import inf
from typing import Any

from msgspec.structs import replace

from arena.game import BadInput, Rules, clean_name
from arena.protocol import (
    CODE_LENGTH,
    PROTOCOL,
    Code,
    Error,
    Joined,
    Limits,
    Message,
    Ok,
    Refused,
    RoomPage,
    Welcome,
    make_code,
    requests,
    tidy_code,
)
from arena.referee.effects import Entropy, Event, JobNeeded, JobResult, PacedOpen, Peer
from arena.referee.ladder import Ladder
from arena.referee.one_player_rooms import RankedRoom, SoloRoom, ranked_rules
from arena.referee.permissions import changed_rules
from arena.referee.restore import Restoration
from arena.referee.room import Room
from arena.referee.saved import Member, RoomKind, WholeRoom
from arena.referee.shared_room import SharedRoom
from arena.referee.size import RoomSize

_ALONE = RoomSize(members=1, names=1)


class Lobby:
    """All of a server's rooms. Time and randomness are arguments, and effects are return values.

    `rooms` holds the rooms in memory, and `saved` has the code of every room. Before the server
    hands in a request, it loads the room that the request seeks. It may unload any room that
    nobody is connected to.
    """

    def __init__(
        self, limits: Limits, entropy: Entropy, saved: Collection[str], ladder: Ladder
    ) -> None:
        self.ladder = ladder
        self.limits = limits
        self.rooms: dict[str, Room] = {}
        self._saved = saved
        self._entropy = entropy
        self._hellos: dict[Peer, requests.Hello] = {}
        self._last_room: dict[Peer, str] = {}  # The room's own roster says if they are still in.
        self._present_before: dict[Peer, Member] = {}

    def handle(
        self, peer: Peer, request: requests.Request, now: float, done: JobResult | None = None
    ) -> Event:
        """Return an event with a reply or a job. `done` is the result of its last job."""
        event = Event(now, done)
        try:
            answer = self._route(peer, request, event)
        except Refused as refusal:
            opened = done.cut_short(done.board.status) if isinstance(done, PacedOpen) else None
            event.reply = opened or Error(refusal.code, refusal.message)
        except JobNeeded as needed:
            event.job = needed.job
        else:
            if isinstance(answer, PacedOpen):
                event.job = answer
            else:
                event.reply = answer
        return self._conclude(event)

    def wake(self, code: str, now: float) -> Event:
        event = Event(now)
        if room := self.rooms.get(code):
            self._involve(room, event)
            if now >= room.wake_at:
                room.wake(event)
        return self._conclude(event)

    def disconnect(self, peer: Peer, now: float) -> Event:
        event = Event(now)
        self._hellos.pop(peer, None)
        room = self.room_of(peer)
        self._last_room.pop(peer, None)
        if room:
            event.code = room.code
            room.disconnect(peer, event)
        return self._conclude(event)

    def load(self, code: str, restoration: Restoration, emptied_at: float) -> Event:
        """Take up a saved room. Whoever was connected when it was saved left at `emptied_at`."""
        event = Event(emptied_at, code=code)
        up_to_date = all(member.away_since is not None for member in restoration.saved.members)
        self._restore(code, restoration, {}, emptied_at).publish(event)
        if up_to_date:
            event.saves.clear()
        return self._conclude(event)

    def unload(self, code: str) -> None:
        self.rooms.pop(code, None)

    def undo(self, event: Event, whole: WholeRoom | None) -> None:
        """Take back the last event, which could not be saved. `whole` is its room as stored."""
        assert event.code
        self.unload(event.code)
        for key, claim in event.claims_before.items():
            self.ladder.put(key, claim)
        if whole:
            present = {peer: member.name for peer, member in self._present_before.items()}
            self._restore(event.code, Restoration(*whole), present, event.now)

    def page(self, code: str, now: float) -> RoomPage | None:
        """Return the live page of a room that is in memory, if it has one."""
        room = self.rooms.get(code)
        return room.page(now) if isinstance(room, SharedRoom) else None

    def name_of(self, peer: Peer) -> str:
        """Return the name from the peer's `hello`, or an empty one before that."""
        return self._hellos[peer].name if peer in self._hellos else ""

    def room_of(self, peer: Peer) -> Room | None:
        room = self.rooms.get(self._last_room.get(peer, ""))
        return room if room and peer in room.roster.present else None

    def code_sought(self, peer: Peer, request: requests.Request) -> str | None:
        """Return the code of the room that the request would enter, unless it is a new room."""
        if isinstance(request, requests.Join) and peer in self._hellos:
            return tidy_code(request.code)
        if isinstance(request, requests.Ranked) and peer in self._hellos:
            with suppress(Refused):
                return self.ladder.room_code(self.name_of(peer), self.ladder.level(request.level))
        return None

    def room_for(self, peer: Peer, request: requests.Request) -> Room | None:
        """Return the room that the request is about, if it is in memory."""
        return self.room_of(peer) or self.rooms.get(self.code_sought(peer, request) or "")

    def size_after(self, peer: Peer, request: requests.Request) -> RoomSize | None:
        """Return the room's size after the request, if it would deal or add a member."""
        room = self.room_for(peer, request)
        match request:
            case requests.Create() if not room:
                return RoomSize(members=1)
            case requests.Solo(changes) if not room:
                with suppress(Refused):
                    return _dealt(_solo_rules(changes), _ALONE, boards=1)
            case requests.Ranked(level) if not room:
                with suppress(Refused):
                    return _dealt(ranked_rules(self.ladder.level(level)), _ALONE, boards=1)
            case requests.Start() if room:
                racers = room.roster.racers
                names = room.names + sum(racer.name not in room.table for racer in racers)
                return _dealt(room.rules, RoomSize(len(room.roster.members), names), len(racers))
            case requests.Join() if room and room.kind is RoomKind.SHARED:
                if not (self.has_token(peer, request) or room.roster.named(self.name_of(peer))):
                    return room.size._replace(members=len(room.roster.members) + 1)
        return None

    def has_token(self, peer: Peer, request: requests.Request) -> bool:
        """Say whether the request carries a good token for the seat or the name that it seeks."""
        if isinstance(request, requests.Join):
            room = self.rooms.get(tidy_code(request.code))
            return bool(room and room.holder_of(request.token))
        if isinstance(request, requests.Ranked):
            return self.ladder.is_token_of(self.name_of(peer), request.token)
        return False

    def _route(self, peer: Peer, request: requests.Request, event: Event) -> Message | PacedOpen:
        if isinstance(request, requests.Hello):
            return self._greet(peer, request)
        if peer not in self._hellos:
            raise Refused(Code.BAD_MESSAGE, "type: the first message must be hello")
        if isinstance(request, requests.Ping):
            return Ok()

        inside = self.room_of(peer)
        if isinstance(request, requests.Entry):
            if inside:
                raise Refused(Code.IN_ROOM, "leave this room before entering another")
            joined = self._enter(peer, request, event)
            self._last_room[peer] = joined.code
            return joined
        if inside and self._visit(inside.code, event) and peer in inside.roster.present:
            return inside.handle(peer, request, event)
        raise Refused(Code.NO_ROOM, "you are in no room; send create, join or solo first")

    def _greet(self, peer: Peer, hello: requests.Hello) -> Welcome:
        if peer in self._hellos:
            raise Refused(Code.BAD_MESSAGE, "type: hello comes only once")
        if hello.protocol != PROTOCOL:
            raise Refused(Code.BAD_PROTOCOL, f"protocol: this server speaks version {PROTOCOL}")
        try:
            self._hellos[peer] = replace(hello, name=clean_name(hello.name))
        except BadInput as error:
            raise Refused(Code.BAD_MESSAGE, str(error)) from None
        return Welcome(PROTOCOL, self.limits)

    def _enter(self, peer: Peer, request: requests.Entry, event: Event) -> Joined:
        hello = self._hellos[peer]
        if isinstance(request, requests.Join):
            if room := self._visit(tidy_code(request.code), event):
                return room.join(peer, hello, request, event)
            raise Refused(Code.NO_ROOM, "code: no room has it; check the code")
        if isinstance(request, requests.Ranked):
            return self._enter_ladder(peer, hello, request, event)

        code = self._new_code()
        if isinstance(request, requests.Solo):
            room = SoloRoom(code, _solo_rules(request.rules), self.limits, self._entropy)
            joined = room.create(peer, hello, event)
        else:
            rules = changed_rules(Rules(), request.rules, RoomKind.SHARED)
            room = SharedRoom(code, rules, self.limits, self._entropy)
            joined = room.create(peer, hello, request, event)
        self.rooms[code], event.code = room, code
        return joined

    def _enter_ladder(
        self, peer: Peer, hello: requests.Hello, request: requests.Ranked, event: Event
    ) -> Joined:
        level = self.ladder.level(request.level)
        claim, token = self.ladder.admit(hello, request, self.limits, self._entropy, event)
        room = self.rooms.get(claim.on(level).room or "")
        if not isinstance(room, RankedRoom):
            code, rules = self._new_code(), ranked_rules(level)
            room = RankedRoom(code, rules, self.limits, self._entropy, self.ladder)
            self.rooms[code] = room
        self._involve(room, event)
        self.ladder.save(claim, event)
        return room.enter(peer, claim, token, event)

    def _new_code(self) -> str:
        if len(self._saved) >= self.limits.rooms:
            raise Refused(Code.SERVER_FULL, "the server has no space for another room")
        code = make_code(self._entropy(CODE_LENGTH))
        while code in self._saved:
            code = make_code(self._entropy(CODE_LENGTH))
        return code

    def _restore(
        self, code: str, restoration: Restoration, present: Mapping[Peer, str], now: float
    ) -> Room:
        saved = restoration.saved
        room: Room
        if saved.kind is RoomKind.RANKED:
            room = RankedRoom(code, saved.rules, self.limits, self._entropy, self.ladder)
        else:
            kind = SoloRoom if saved.kind is RoomKind.SOLO else SharedRoom
            room = kind(code, saved.rules, self.limits, self._entropy)
        restoration.fill(room, present, now)
        self.rooms[code] = room
        return room

    def _visit(self, code: str, event: Event) -> Room | None:
        """Bring the room up to date and return it, so that a late alarm changes no outcome."""
        room = self.rooms.get(code)
        if room is None:
            return None
        self._involve(room, event)
        if event.now >= room.changes_at:
            room.wake(event)
        return None if room.closed else room

    def _involve(self, room: Room, event: Event) -> None:
        event.code = room.code
        self._present_before = room.roster.present.copy()

    def _conclude(self, event: Event) -> Event:
        if event.code:
            room = self.rooms[event.code]
            event.wake_at = inf if room.closed else room.wake_at
            if room.closed:
                del self.rooms[event.code]
        return event


def _solo_rules(changes: Mapping[str, Any] | None) -> Rules:
    return changed_rules(Rules(time_limit=None), changes, RoomKind.SOLO)


def _dealt(rules: Rules, people: RoomSize, boards: int) -> RoomSize:
    return people._replace(cells=rules.width * rules.height, mines=rules.mines, boards=boards)
