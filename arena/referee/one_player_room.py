"""What solo and ranked games share: one player, no countdown, and a new deal at any time."""

from arena.protocol import Code, Dealt, Joined, Refused, requests
from arena.referee import announce
from arena.referee.effects import Event, Peer
from arena.referee.layout import SECRET_BYTES
from arena.referee.room import Room
from arena.referee.saved import Member


class OnePlayerRoom(Room):
    """One player's games, one after another."""

    @property
    def player(self) -> Member:
        return self.roster.members[0]

    def add_player(self, name: str, bot: bool) -> None:
        self.roster.host = Member(name, bot, wants_seat=True, seated=True)
        self.roster.members.append(self.roster.host)

    def deal_and_seat(self, peer: Peer, token: str, event: Event) -> Joined:
        self.deal(event)
        joined = self.seat(peer, self.player, token, event)
        if self.race and self.race.over:
            self.broadcast(announce.result(self.race), event)
        return joined

    def join(self, peer: Peer, hello: requests.Hello, join: requests.Join, event: Event) -> Joined:
        if join.token is None:
            raise Refused(Code.NO_WATCHING, "that is someone's solo game")
        if self.holder_of(join.token) is None:
            raise Refused(Code.BAD_TOKEN, "token: it is not the one for this solo game")
        return self.seat(peer, self.player, join.token, event)

    def leave(self, event: Event) -> None:
        """Disconnect the player, and keep the room only if a game is still in play."""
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

    def deal(self, event: Event) -> None:
        """Begin a new game. One that is still in play gets a record, but no result."""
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
