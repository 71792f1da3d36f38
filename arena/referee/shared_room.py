"""A room that people share: a host, a countdown, progress, and patience with the absent."""

from math import inf

from arena.game import Role, Status
from arena.protocol import Closing, Code, Countdown, Go, Joined, Progress, Refused, requests
from arena.referee import admission, announce
from arena.referee.effects import Event, Peer
from arena.referee.layout import commitment
from arena.referee.race import Race
from arena.referee.room import Room, changed_rules
from arena.referee.roster import may_watch
from arena.referee.saved import Member

PROGRESS_SECONDS = 1 / 3  # Each push goes to every member, which is most of a busy server's work.


class SharedRoom(Room):
    """A room in which a host starts races, and others race or watch."""

    solo = False
    _progress_at = inf
    _absence_at = -inf  # Only `publish` follows a change of members, so it keeps this current.

    def create(
        self, peer: Peer, hello: requests.Hello, create: requests.Create, event: Event
    ) -> Joined:
        password = admission.new_password(create.password, self.entropy, event)
        host = self.roster.host = Member(hello.name, hello.bot, create.role is Role.RACER, password)
        self.roster.members.append(host)
        return self.seat(peer, host, admission.new_token(host, self.entropy), event)

    def join(self, peer: Peer, hello: requests.Hello, join: requests.Join, event: Event) -> Joined:
        if join.token and (member := self.holder_of(join.token)):
            password = admission.new_password(join.password, self.entropy, event)
            member.password = password or member.password
            return self.seat(peer, member, join.token, event)
        if join.token is not None and join.password is None:
            raise Refused(Code.BAD_TOKEN, "token: it holds no seat here now; join without it")

        if member := self.roster.named(hello.name):
            admission.check_password(member.name, member.password, join.password, event)
        else:
            admission.check_space(self.roster, hello, join, self.rules, self.limits.watchers)
            password = admission.new_password(join.password, self.entropy, event)
            member = Member(hello.name, hello.bot, join.role is Role.RACER, password)
            self.roster.members.append(member)
        return self.seat(peer, member, admission.new_token(member, self.entropy), event)

    def manage(self, member: Member, request: requests.Request, event: Event) -> None:
        if isinstance(request, requests.Analyze):
            raise Refused(Code.ANALYSIS_BLOCKED, "the server analyses solo games only")
        if isinstance(request, requests.Leave):
            self._leave(member, event)
            return
        if member is not self.roster.host:
            raise Refused(Code.NOT_HOST, "only the host may do that")
        if self.running:
            raise Refused(Code.RACE_RUNNING, "wait until the race is over")
        match request:
            case requests.Configure(changes):
                self.rules = changed_rules(self.rules, changes, solo=False)
            case requests.Kick(name):
                self._kick(name, event)
            case requests.Start():
                self._start(event)

    @property
    def wake_at(self) -> float:
        return min(self.changes_at, self._progress_at)

    @property
    def changes_at(self) -> float:
        """Progress waits for the alarm, so an overloaded server sends less of it."""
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

    def finish(self, race: Race, event: Event) -> None:
        race.stop()
        self._report_progress(race, event)
        super().finish(race, event)

    def publish(self, event: Event) -> None:
        self.roster.fill_vacancies()
        for member in self.roster.members[:]:
            excused = member.seated or member is self.roster.host
            if not excused and not may_watch(member.name, self.rules):
                self._remove(member, "the rules do not let you watch", event)
        super().publish(event)
        gone = self.roster.host_gone_since
        self._absence_at = min(
            gone + self.limits.absence_seconds if self.roster.heir else inf,
            inf if self.running else gone + self.limits.abandoned_seconds,
            *map(self._freed_at, self.roster.members),
        )

    def _start(self, event: Event) -> None:
        if not self.roster.racers:
            raise Refused(Code.NO_RACERS, "nobody has a seat yet")
        secret, layout = self.draw(event)
        race = self.new_race(secret, layout, event)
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
        self.broadcast(Progress(race.number, announce.racers(race)), event)

    def _kick(self, name: str, event: Event) -> None:
        member = self.roster.named(name)
        if member is None or member is self.roster.host:
            raise Refused(Code.NO_MEMBER, "name: no other member has it")
        self._remove(member, "the host removed you from the room", event)

    def _leave(self, member: Member, event: Event) -> None:
        self.roster.remove(member, event.now)
        board = self.board_of(member)
        if board and board.status is Status.PLAYING:
            self.resign(member, event)
        if not self.roster.members:
            self.close(event)

    def _remove(self, member: Member, why: str, event: Event) -> None:
        event.pushes.append((self.roster.remove(member, event.now), Closing("kicked", why)))

    def _freed_at(self, member: Member) -> float:
        """When an absent member's place goes. A seat is safe during a race."""
        has_place = not self.running if member.seated else member is not self.roster.host
        if member.away_since is None or not has_place:
            return inf
        return member.away_since + self.limits.absence_seconds

    def _give_up_on_absentees(self, event: Event) -> None:
        roster = self.roster
        if event.now >= roster.host_gone_since + self.limits.absence_seconds:
            roster.host = roster.heir or roster.host
        for member in roster.members[:]:
            if event.now >= self._freed_at(member):
                member.seated = False
                if member is not roster.host:  # With no heir, the room waits for its host.
                    roster.remove(member, event.now)
        abandoned = event.now >= roster.host_gone_since + self.limits.abandoned_seconds
        if not roster.members or (abandoned and not self.running):
            self.close(event)
        self.publish(event)
