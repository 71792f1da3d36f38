"""A room that people share: its host's powers, its countdown and progress, and its absentees."""

from collections.abc import Mapping
from math import inf
from typing import Any

from arena.game import Role, Status, name_key
from arena.protocol import (
    Closing,
    Code,
    Countdown,
    Go,
    Joined,
    Progress,
    Refused,
    RoomPage,
    requests,
)
from arena.referee import admission, announce
from arena.referee.effects import Event, Peer
from arena.referee.layout import commitment
from arena.referee.permissions import changed_rules
from arena.referee.race import Race
from arena.referee.room import Room
from arena.referee.roster import may_watch
from arena.referee.saved import Member, RoomKind

PROGRESS_SECONDS = 1 / 3  # Each push goes to every member, which is most of a busy server's work.


class SharedRoom(Room):
    """A room in which a host starts races, and others race or watch."""

    kind = RoomKind.SHARED
    _progress_at = inf
    _progress: Progress | None = None  # The last that was pushed.
    _absence_at = -inf  # When to look for absentees next. `publish` keeps it up to date.

    def create(
        self, peer: Peer, hello: requests.Hello, create: requests.Create, event: Event
    ) -> Joined:
        password = admission.new_password(create.password, self.entropy, event)
        host = self.roster.host = Member(hello.name, hello.bot, create.role is Role.RACER, password)
        self.roster.members.append(host)
        return self.seat(peer, host, admission.new_token(host, self.entropy), event)

    def join(self, peer: Peer, hello: requests.Hello, join: requests.Join, event: Event) -> Joined:
        if join.token and (member := self.holder_of(join.token)):
            self._check_return(member)
            password = admission.new_password(join.password, self.entropy, event)
            member.password = password or member.password
            return self.seat(peer, member, join.token, event)
        if name_key(hello.name) in self.roster.banned:
            raise Refused(Code.BANNED, f"the host has banned {hello.name} from this room")
        if join.token is not None and join.password is None:
            raise Refused(Code.BAD_TOKEN, "token: it holds no seat here now; join without it")

        if member := self.roster.named(hello.name):
            admission.check_password(member.name, member.password, join.password, event)
            self._check_return(member)
        else:
            member = self._admit_newcomer(hello, join, event)
        return self.seat(peer, member, admission.new_token(member, self.entropy), event)

    def manage(self, member: Member, request: requests.Request, event: Event) -> None:
        match request:
            case requests.Leave():
                self._leave(member, event)
            case requests.Configure(changes):
                self._configure(changes)
            case requests.Kick(name, ban):
                self._kick(name, event, ban=ban)
            case requests.Unban(name):
                self._unban(name)
            case requests.Start():
                self._start(event)

    def page(self, now: float) -> RoomPage | None:
        """Return what the live page shows, or None if the rules do not let just anyone watch."""
        if self.rules.watchers != "anyone":
            return None
        race = self.race
        level = (race.rules if race else self.rules).level
        # Asking often must not show single moves, so this is the last push and not the boards.
        racers = self._progress.racers if self._progress else announce.racers(race) if race else []
        cleared = {racer.name for racer in racers if racer.status is Status.CLEARED}
        standings = race.standings() if race else []
        page = RoomPage(
            phase=self.phase,
            race=self.race_number,
            racers=racers,
            places={row.name: row.place for row in standings if row.place and row.name in cleared},
            table=self.table.rows(),
            level=level.name,
            next_level=self.rules.level.name,
            safe_cells=level.safe_cells,
            clock=self.clock.read(now) if self.running else None,
            seats=self.rules.seats,
            seated=[member.name for member in self.roster.racers],
            waiting=[one.name for one in self.roster.members if one.wants_seat and not one.seated],
            locked=self.rules.locked,
            previous_winner=self.previous_winner,
            result=announce.page_result(race) if race and race.over else None,
        )
        return announce.without_names(page, set(self.roster.banned))

    @property
    def wake_at(self) -> float:
        return min(self.changes_at, self._progress_at)

    @property
    def changes_at(self) -> float:
        """Progress is left to the alarm, so that an overloaded server sends less of it."""
        return min(self._go_at, self.time_up_at, self._absence_at)

    def wake(self, event: Event) -> None:
        if self.race and event.now >= self._go_at:
            self._go(self.race, event)
        if self.race and event.now >= self.time_up_at:
            self.finish(self.race, event)
        if self.race and event.now >= self._progress_at:
            self._report_progress(self.race, event)
        if event.now >= self._absence_at:
            self._give_up_on_absentees(event)

    def after_move(self, race: Race, event: Event) -> None:
        self._progress_at = min(self._progress_at, event.now + PROGRESS_SECONDS)
        super().after_move(race, event)

    def end(self, race: Race, event: Event) -> None:
        if not race.begun:  # A record is always replayed from `go`, so cut the countdown short.
            self.clock.zero = event.now
            self._go(race, event)
        if not race.over:
            self.finish(race, event)

    def finish(self, race: Race, event: Event) -> None:
        race.stop()
        self._report_progress(race, event)
        super().finish(race, event)

    def publish(self, event: Event) -> None:
        self.roster.fill_vacancies(self.rules.seats)
        for member in self.roster.members[:]:
            excused = member.seated or member in (self.roster.host, self.roster.owner)
            if not excused and not may_watch(member.name, self.rules):
                self._expel(member, "the rules do not let you watch", event)
        super().publish(event)
        gone = self.roster.host_gone_since
        self._absence_at = min(
            gone + self.limits.absence_seconds if self.roster.next_host else inf,
            inf if self.running else gone + self.limits.abandoned_seconds,
            *map(self._freed_at, self.roster.members),
        )

    def _start(self, event: Event) -> None:
        if not self.roster.racers:
            raise Refused(Code.NO_RACERS, "nobody has a seat yet")
        secret, layout = self.draw(event)
        race = self.new_race(secret, layout, event)
        self._progress = Progress(race.number, announce.racers(race))
        seconds = self.rules.countdown
        self.clock.zero = event.now + seconds
        countdown = Countdown(
            race=race.number,
            seconds=seconds,
            rules=self.rules,
            start=layout.start,
            commitment=commitment(secret),
            racers=list(race.boards),
        )
        self.broadcast(countdown, event)
        if not seconds:
            self._go(race, event)

    @property
    def _go_at(self) -> float:
        race, zero = self.running, self.clock.zero
        return zero if race and not race.begun and zero is not None else inf

    def _go(self, race: Race, event: Event) -> None:
        opening = race.begin()
        present = self.roster.present
        racers = [peer for peer, member in present.items() if self.board_of(member)]
        event.pushes.append((racers, Go(race.number, opening)))
        event.pushes.append(([peer for peer in present if peer not in racers], Go(race.number, [])))
        if race.over:
            self.finish(race, event)
            return
        if opening:
            self._report_progress(race, event)
        self.publish(event)

    def _report_progress(self, race: Race, event: Event) -> None:
        self._progress_at = inf
        self._progress = Progress(race.number, announce.racers(race))
        self.broadcast(self._progress, event)

    def _check_return(self, member: Member) -> None:
        if member in self.roster.absent:
            admission.check_space(self.roster, member, self.rules, self.limits.watchers)

    def _admit_newcomer(self, hello: requests.Hello, join: requests.Join, event: Event) -> Member:
        if self.rules.locked:
            raise Refused(Code.LOCKED, "the host has locked this room")
        if self.names >= self.limits.names_per_room and hello.name not in self.table:
            raise Refused(Code.SERVER_FULL, "the room's table has no space for another name")
        member = Member(hello.name, hello.bot, join.role is Role.RACER)
        admission.check_space(self.roster, member, self.rules, self.limits.watchers)
        member.password = admission.new_password(join.password, self.entropy, event)
        self.roster.members.append(member)
        if member.wants_seat:  # Any points under this name were earned by someone who has left.
            self.table.drop(member.name)
        return member

    def _configure(self, changes: Mapping[str, Any]) -> None:
        rules, seated = changed_rules(self.rules, changes, self.kind), len(self.roster.racers)
        if rules.seats < seated:
            raise Refused(Code.BAD_RULES, f"seats: {seated} are taken; remove some racers first")
        self.rules = rules

    def _kick(self, name: str, event: Event, *, ban: bool) -> None:
        """Remove a member. A ban also reaches a name in the table whose holder has left."""
        member = self.roster.named(name)
        if member and member in (self.roster.host, self.roster.owner):
            raise Refused(Code.NO_MEMBER, "name: the room's host cannot be removed")
        if not (member or (ban and name in self.table)):
            raise Refused(Code.NO_MEMBER, "name: no other member has it")
        if ban:
            self.roster.banned.append(name_key(name))
            self.table.drop(name)
        if member:
            done = "banned" if ban else "removed"
            self._expel(member, f"the host {done} you from the room", event)
            self._resign_if_playing(member, event)

    def _unban(self, name: str) -> None:
        if name_key(name) not in self.roster.banned:
            raise Refused(Code.NO_MEMBER, "name: it is not banned")
        self.roster.banned.remove(name_key(name))

    def _leave(self, member: Member, event: Event) -> None:
        self.roster.remove(member, event.now)
        self._resign_if_playing(member, event)
        if not self.roster.name_holders:
            self.close(event)

    def _expel(self, member: Member, why: str, event: Event) -> None:
        event.pushes.append((self.roster.remove(member, event.now), Closing("kicked", why)))

    def _resign_if_playing(self, member: Member, event: Event) -> None:
        board = self.board_of(member)
        if board and board.status is Status.PLAYING:
            self.resign(member, event)

    def _freed_at(self, member: Member) -> float:
        """Return when an absent member's place is freed. A seat is never freed during a race."""
        has_place = not self.running if member.seated else member is not self.roster.host
        if member.away_since is None or not has_place:
            return inf
        return member.away_since + self.limits.absence_seconds

    def _give_up_on_absentees(self, event: Event) -> None:
        roster = self.roster
        if event.now >= roster.host_gone_since + self.limits.absence_seconds:
            roster.host = roster.next_host or roster.host
        for member in roster.members[:]:
            if event.now >= self._freed_at(member):
                member.seated = False
                if member is not roster.host:  # With nobody to take over, the room waits for them.
                    roster.free_place(member)
        abandoned = event.now >= roster.host_gone_since + self.limits.abandoned_seconds
        if not roster.name_holders or (abandoned and not self.running):
            self.close(event)
        self.publish(event)
