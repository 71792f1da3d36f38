"""Solo games: mines laid at the first open, analysis on request, and a clock that waits."""

from arena.game import Cell, View
from arena.protocol import Joined, requests
from arena.referee import admission
from arena.referee.effects import Analyse, Event, Needs, Peer
from arena.referee.one_player_room import OnePlayerRoom
from arena.referee.permissions import changed_rules
from arena.referee.race import Race
from arena.referee.room import layout_of
from arena.referee.saved import Member, RoomKind


class SoloRoom(OnePlayerRoom):
    """Games under the player's own rules. The clock stands still while the player is away."""

    kind = RoomKind.SOLO

    def create(self, peer: Peer, hello: requests.Hello, event: Event) -> Joined:
        self.add_player(hello.name, hello.bot)
        return self.deal_and_seat(peer, admission.new_token(self.player, self.entropy), event)

    def seat(self, peer: Peer, member: Member, token: str, event: Event) -> Joined:
        if self.running:
            self.clock.resume(event.now)
        return super().seat(peer, member, token, event)

    def disconnect(self, peer: Peer, event: Event) -> None:
        self.clock.stop(event.now)
        super().disconnect(peer, event)

    def manage(self, member: Member, request: requests.Request, event: Event) -> None:
        assert self.race
        match request:
            case requests.Analyze():
                rows = self.race.boards[member.name].rows()
                raise Needs(Analyse(View(rows, self.race.rules.mines)))
            case requests.Configure(changes):
                self.rules = changed_rules(self.rules, changes, self.kind)
            case requests.Start():
                self.deal(event)
            case requests.Leave():
                self.leave(event)

    def before_open(self, race: Race, first: Cell, event: Event) -> None:
        if race.layout is None:
            race.lay(layout_of(race.secret, race.rules, first, event))
        if self.clock.zero is None:
            self.clock.zero = event.now
            self.publish(event)
