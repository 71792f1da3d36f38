"""What every kind of room does: take moves, end races, keep score and tell its members.

A room goes round `waiting`, `countdown` and `racing`. Its phase is never stored, since it follows
from the room's latest race. A request or an alarm is one `Event`: the room changes itself, and
adds to the event what must be saved and sent. Any change but a move ends in `publish`.

`permissions` says which requests each kind of room allows. `SharedRoom`, `SoloRoom` and
`RankedRoom` each add how people get in, how a race starts, and when the room expires.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence
from math import inf
from typing import ClassVar

from arena.game import Cell, Mark, Phase, Revealed, Rules, Status
from arena.protocol import (
    Closing,
    Code,
    Joined,
    Limits,
    Message,
    Ok,
    Opened,
    Refused,
    RoomInfo,
    requests,
)
from arena.referee import admission, announce, permissions
from arena.referee.board import Board
from arena.referee.dealing import deal
from arena.referee.effects import (
    Deal,
    DealtLayout,
    Entropy,
    Event,
    FetchRecord,
    JobNeeded,
    PacedOpen,
    Peer,
)
from arena.referee.layout import SECRET_BYTES, Layout, start_cell
from arena.referee.pace import Pace
from arena.referee.points_table import PointsTable
from arena.referee.race import Race
from arena.referee.roster import Roster, role
from arena.referee.saved import (
    Member,
    NewRace,
    RaceEnded,
    RoomClosed,
    RoomKind,
    SavedMark,
    SavedRace,
    SavedRoom,
    Stopwatch,
)
from arena.referee.size import RoomSize, size_of

_TICK = 1e-6  # The race's clock is rounded to this.
_SHORTEST_WAIT = 0.01  # A fast pace opens several cells at a time, since each move is a commit.


class Room(ABC):
    """A room's members, rules, table of points and latest race.

    A method that refuses, or needs slow work, raises before it changes anything.
    """

    kind: ClassVar[RoomKind]

    def __init__(self, code: str, rules: Rules, limits: Limits, entropy: Entropy) -> None:
        self.code = code
        self.rules = rules
        self.limits = limits
        self.entropy = entropy
        self.roster = Roster()
        self.table = PointsTable()
        self.race: Race | None = None
        self.previous_winner: str | None = None
        self.clock = Stopwatch()
        self.pace: Pace | None = None
        self.closed = False
        self._last_info: RoomInfo | None = None

    @abstractmethod
    def join(self, peer: Peer, hello: requests.Hello, join: requests.Join, event: Event) -> Joined:
        """Let a connection in, as a newcomer or back to its seat."""

    @abstractmethod
    def manage(self, member: Member, request: requests.Request, event: Event) -> None:
        """Carry out a request whose meaning depends on the kind of room."""

    @abstractmethod
    def wake(self, event: Event) -> None:
        """Do whatever has fallen due."""

    @property
    @abstractmethod
    def wake_at(self) -> float:
        """When something next falls due."""

    @property
    def changes_at(self) -> float:
        """When something next falls due that must happen before any later request."""
        return self.wake_at

    @property
    def running(self) -> Race | None:
        return self.race if self.race and not self.race.over else None

    @property
    def race_number(self) -> int:
        return self.race.number if self.race else 0

    @property
    def phase(self) -> Phase:
        if race := self.running:
            return Phase.RACING if race.begun else Phase.COUNTDOWN
        return Phase.WAITING

    @property
    def names(self) -> int:
        """How many names the room remembers in its table and its bans."""
        return len(self.table.scores) + len(self.roster.banned)

    @property
    def size(self) -> RoomSize:
        return size_of(self.race, len(self.roster.members), self.names)

    def holder_of(self, token: str | None) -> Member | None:
        return admission.token_holder(self.roster, token)

    def handle(self, peer: Peer, request: requests.Request, event: Event) -> Message | PacedOpen:
        member = self.roster.present[peer]
        match request:
            case requests.Open(number, cells):
                return self.open(member, number, cells, event)
            case requests.SetMark(number, cell, mark):
                self._own_board(member, number, [cell]).mark(cell, mark)
                event.saves.append(SavedMark(member.name, cell, mark))
            case requests.Resign(number):
                self._own_board(member, number, [])
                self.resign(member, event)
            case requests.GetRecord(number):
                if self.running and number == self.race_number:
                    raise Refused(Code.RACE_RUNNING, "race: its record comes once it is over")
                if not 1 <= number <= self.race_number:
                    raise Refused(Code.NO_RECORD, f"race: this room has had no race {number}")
                raise JobNeeded(FetchRecord(self.code, number))
            case _:
                is_host, running = member is self.roster.host, bool(self.running)
                permissions.check(request, self.kind, is_host=is_host, running=running)
                if isinstance(request, requests.End):
                    self.end(self._current(request.race), event)
                else:
                    self.manage(member, request, event)
                self.publish(event)
        return Ok()

    def open(
        self, member: Member, number: int, cells: Sequence[Cell], event: Event
    ) -> Opened | PacedOpen:
        if isinstance(event.done, PacedOpen):
            board = self._own_board(member, number, [])  # The room may have been reloaded.
            return self._open_at_pace(member.name, event.done._replace(board=board), event)
        board = self._own_board(member, number, cells)
        for x, y in cells if board.marks else ():
            if board.marks.get((x, y)) is Mark.FLAG:
                raise Refused(Code.FLAGGED, f"cells: {x},{y} is flagged; remove the flag first")
        assert self.race
        if cells:
            self.before_open(self.race, cells[0], event)
        if self.pace:
            whole = PacedOpen(event.now, number, board, deque(cells), [])
            return self._open_at_pace(member.name, whole, event)
        return Opened(number, self._open(member.name, cells, event), board.status, board.hit)

    def before_open(self, race: Race, first: Cell, event: Event) -> None:  # noqa: B027
        """Prepare for a move that has passed its checks. A solo game lays its mines here."""

    def resign(self, member: Member, event: Event) -> None:
        assert self.race
        self.race.resign(member.name, self.clock.read(event.now) or 0.0)
        self.after_move(self.race, event)

    def after_move(self, race: Race, event: Event) -> None:
        event.saves.append(race.moves.pop())
        if race.over:
            self.finish(race, event)

    def end(self, race: Race, event: Event) -> None:
        """End the running race because the host asks."""
        self.finish(race, event)

    def finish(self, race: Race, event: Event) -> None:
        race.stop()
        self.clock.stop(event.now)
        self.table.count(race)
        self.keep_record(race, event)
        self.broadcast(announce.result(race), event)
        self._last_info = None  # The protocol promises a `room` push after every result.
        self.publish(event)

    def keep_record(self, race: Race, event: Event) -> None:
        if race.layout:
            shared = self.kind is RoomKind.SHARED
            chosen = not (shared or race.rules.safe_start)
            record = race.record("race" if shared else "solo", start_chosen=chosen)
            event.saves.append(RaceEnded(record))

    def new_race(self, secret: bytes, layout: Layout | None, event: Event) -> Race:
        racers = self.roster.racers
        names = [member.name for member in racers]
        self.previous_winner = self.race.winner if self.race else None
        self.race = Race(self.race_number + 1, self.rules, secret, names, layout)
        self.clock, self.pace = Stopwatch(), Pace.of(self.rules)
        for member in racers:
            member.race = self.race.number
        self.table.enter(self.race)
        event.saves.append(NewRace())
        return self.race

    def draw(self, event: Event) -> DealtLayout:
        """Draw a new secret, with the start cell and layout that follow from it."""
        done = event.done
        secret = done.secret if isinstance(done, DealtLayout) else self.entropy(SECRET_BYTES)
        start = start_cell(secret, self.rules.level)
        return DealtLayout(secret, layout_of(secret, self.rules, start, event))

    def board_of(self, member: Member) -> Board | None:
        if self.race and member.race == self.race.number:
            return self.race.boards[member.name]
        return None

    @property
    def time_up_at(self) -> float:
        limit = self.running.rules.time_limit if self.running else None
        if limit is None or self.clock.zero is None or self.clock.stopped is not None:
            return inf
        return self.clock.zero + limit

    def seat(self, peer: Peer, member: Member, token: str, event: Event) -> Joined:
        """Give `member` this connection, and tell it all that it may know."""
        if older := self.roster.detach(member):
            event.pushes.append((older, Closing("replaced", "a newer connection took this seat")))
        self.roster.connect(peer, member)
        self.publish(event)
        race, board = self.race, self.board_of(member)
        return Joined(
            code=self.code,
            token=token,
            name=member.name,
            role=role(member),
            solo=self.kind is not RoomKind.SHARED,
            race=self.race_number,
            room=self._info(),
            current=announce.race_info(race, self.clock.read(event.now)) if race else None,
            board=announce.board_info(board) if board else None,
            result=announce.result(race) if race and race.over else None,
        )

    def disconnect(self, peer: Peer, event: Event) -> None:
        self.roster.present.pop(peer).away_since = event.now
        self.publish(event)

    def close(self, event: Event) -> None:
        if race := self.running:
            self.finish(race, event)
        self.broadcast(Closing("expired", "the room was abandoned by its host"), event)
        self.closed = True
        event.saves.append(RoomClosed())

    def broadcast(self, message: Message, event: Event) -> None:
        event.pushes.append((list(self.roster.present), message))

    def publish(self, event: Event) -> None:
        """Save the room, and tell everyone if it looks different."""
        if self.closed:
            return
        self.roster.fill_vacancies(self.rules.seats)
        event.saves.append(self._saved())
        if (info := self._info()) != self._last_info:
            self._last_info = info
            self.broadcast(info, event)

    def _open(self, name: str, cells: Iterable[Cell], event: Event) -> list[Revealed]:
        assert self.race
        revealed = self.race.open(name, cells, self.clock.read(event.now) or 0.0)
        if self.race.moves:
            self.after_move(self.race, event)
        return revealed

    def _open_at_pace(self, name: str, paced: PacedOpen, event: Event) -> Opened | PacedOpen:
        """Open the cells that the pace allows by now, as one move, and wait for any others."""
        assert self.pace
        board, seconds = paced.board, self.clock.read(event.now) or 0.0
        allowed = self.pace.ration(name, board, paced.cells, seconds)
        revealed = paced.revealed + self._open(name, allowed, event)
        if board.status is not Status.PLAYING or not paced.cells:
            return Opened(paced.race, revealed, board.status, board.hit)
        wait = max(self.pace.next_open_at(name) - seconds + _TICK, _SHORTEST_WAIT)
        return paced._replace(until=event.now + wait, revealed=revealed)

    def _current(self, number: int) -> Race:
        if self.race is None:
            raise Refused(Code.NOT_RACING, "race: none has started yet")
        if number != self.race.number:
            raise Refused(Code.STALE, f"race: the room is at race {self.race.number}")
        return self.race

    def _own_board(self, member: Member, number: int, cells: Sequence[Cell]) -> Board:
        return permissions.playable(self._current(number), self.board_of(member), cells)

    def _info(self) -> RoomInfo:
        host = self.roster.host.name if self.roster.host else None
        members, banned = announce.members(self.roster, self.table), sorted(self.roster.banned)
        return RoomInfo(self.phase, host, members, self.rules, self.table.rows(), banned)

    def _saved(self) -> SavedRoom:
        roster = self.roster
        return SavedRoom(
            kind=self.kind,
            rules=self.rules,
            members=roster.members,
            host=roster.host.name if roster.host else None,
            hostless_since=roster.hostless_since,
            race=SavedRace.of(self.race, self.clock) if self.race else None,
            owner=roster.owner.name if roster.owner else None,
            absent=roster.absent,
            banned=roster.banned,
            scores=list(self.table.scores.values()),
            previous_winner=self.previous_winner,
        )


def layout_of(secret: bytes, rules: Rules, start: Cell, event: Event) -> Layout:
    """Deal at once, unless the search for a `no_guess` layout must go to a worker."""
    if not rules.no_guess:
        return deal(secret, rules.level, start, no_guess=False)
    job, done = Deal(secret, rules.level, start), event.done
    if isinstance(done, DealtLayout) and job == (done.secret, done.layout.level, done.layout.start):
        return done.layout
    raise JobNeeded(job)
