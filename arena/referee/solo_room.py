"""A room for one: no countdown, mines laid at the first open, and a clock that waits."""

from arena.game import Cell, View
from arena.protocol import Code, Dealt, Joined, Refused, requests
from arena.referee import admission, announce
from arena.referee.effects import Analyse, Event, Needs, Peer
from arena.referee.layout import SECRET_BYTES
from arena.referee.race import Race
from arena.referee.room import Room, changed_rules, layout_of
from arena.referee.saved import Member


class SoloRoom(Room):
    """One player's games, one after another."""

    solo = True
    clock_waits = True

    def create(self, peer: Peer, hello: requests.Hello, event: Event) -> Joined:
        player = self.add_player(hello.name, hello.bot)
        return self.deal_and_seat(peer, player, admission.new_token(player, self.entropy), event)

    def add_player(self, name: str, bot: bool) -> Member:
        player = self.roster.host = Member(name, bot, wants_seat=True, seated=True)
        self.roster.members.append(player)
        return player

    def deal_and_seat(self, peer: Peer, player: Member, token: str, event: Event) -> Joined:
        self._deal(event)
        joined = self.seat(peer, player, token, event)
        if self.race and self.race.over:
            self.broadcast(announce.result(self.race), event)
        return joined

    def join(self, peer: Peer, hello: requests.Hello, join: requests.Join, event: Event) -> Joined:
        if join.token is None:
            raise Refused(Code.NO_WATCHING, "that is someone's solo game")
        player = self.holder_of(join.token)
        if player is None:
            raise Refused(Code.BAD_TOKEN, "token: it is not the one for this solo game")
        if self.running:
            self.clock.resume(event.now)
        return self.seat(peer, player, join.token, event)

    def disconnect(self, peer: Peer, event: Event) -> None:
        if self.clock_waits:
            self.clock.stop(event.now)
        super().disconnect(peer, event)

    def manage(self, member: Member, request: requests.Request, event: Event) -> None:
        assert self.race
        match request:
            case requests.Analyze():
                raise Needs(
                    Analyse(View(self.race.boards[member.name].rows(), self.race.rules.mines))
                )
            case requests.Configure(changes):
                self.rules = changed_rules(self.rules, changes, solo=True)
            case requests.Start():
                self._deal(event)
            case requests.Kick():
                raise Refused(Code.NO_MEMBER, "name: nobody else is in a solo game")
            case requests.Leave():
                (peer,) = self.roster.present
                self.disconnect(peer, event)
                if not self.running:
                    self.close(event)

    @property
    def wake_at(self) -> float:
        return min(self.time_up_at, self.roster.host_gone_since + self.limits.solo_seconds)

    def wake(self, event: Event) -> None:
        if self.race and event.now >= self.time_up_at:
            self.finish(self.race, event)
        if event.now >= self.wake_at:
            self.close(event)

    def before_open(self, race: Race, first: Cell, event: Event) -> None:
        if race.layout is None:
            race.lay(layout_of(race.secret, race.rules, first, event))
        if self.clock.zero is None:
            self.clock.zero = event.now
            self.publish(event)

    def _deal(self, event: Event) -> None:
        secret, layout = (
            self.draw(event) if self.rules.safe_start else (self.entropy(SECRET_BYTES), None)
        )
        if abandoned := self.running:
            abandoned.stop()
            self.keep_record(abandoned, event)
        race = self.new_race(secret, layout, event)
        race.begin()
        (board,) = race.boards.values()
        current = announce.race_info(race, self.clock.read(event.now))
        self.broadcast(Dealt(race.number, current, announce.board_info(board)), event)
        if race.over:
            self.finish(race, event)
