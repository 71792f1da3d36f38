"""Solo and ranked games, which have one player, no countdown, and a new deal at any time."""

from math import inf

from arena.game import Cell, Level, Rules, Status, View
from arena.protocol import Closing, Code, Dealt, Joined, Limits, Refused, requests
from arena.referee import admission, announce
from arena.referee.effects import AnalyzeView, Entropy, Event, ExplainView, JobNeeded, Peer
from arena.referee.ladder import Ladder
from arena.referee.layout import SECRET_BYTES, Layout
from arena.referee.permissions import changed_rules, check_cells
from arena.referee.race import Race
from arena.referee.room import Room, layout_of
from arena.referee.saved import Claim, Member, RoomKind

GAME_SECONDS = 1800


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


class SoloRoom(OnePlayerRoom):
    """Games under the player's own rules, with the mines laid at the first open.

    The player may ask for an analysis, and the clock stands still while they are away.
    """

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
                raise JobNeeded(AnalyzeView(View(rows, self.race.rules.mines)))
            case requests.Explain(cell):
                board = self.race.boards[member.name]
                check_cells(board, [cell] if cell else [])
                raise JobNeeded(ExplainView(View(board.rows(), self.race.rules.mines), cell))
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


def ranked_rules(level: Level) -> Rules:
    return Rules(level.width, level.height, level.mines, safe_start=True, time_limit=GAME_SECONDS)


class RankedRoom(OnePlayerRoom):
    """One name's games on one ladder, under fixed rules. Every one of them counts.

    A game is counted in the event that ends it, so the two are saved together or not at all.
    """

    kind = RoomKind.RANKED

    def __init__(
        self, code: str, rules: Rules, limits: Limits, entropy: Entropy, ladder: Ladder
    ) -> None:
        super().__init__(code, rules, limits, entropy)
        self._ladder = ladder
        self._level = rules.level

    def enter(self, peer: Peer, claim: Claim, token: str, event: Event) -> Joined:
        """Go on with the name's open game, or else deal it one."""
        if not self.roster.members:
            self.add_player(claim.name, claim.bot)
            self._ladder.set_room(claim.name, self._level, self.code, event)
        if self.race and event.now >= self.time_up_at:
            self.finish(self.race, event)
        if self.running:
            return self.seat(peer, self.player, token, event)
        return self.deal_and_seat(peer, token, event)

    def holder_of(self, token: str | None) -> Member | None:
        return self.player if self._ladder.is_token_of(self.player.name, token) else None

    def manage(self, member: Member, request: requests.Request, event: Event) -> None:
        match request:
            case requests.Start():
                if self._level not in self._ladder.levels:
                    raise Refused(Code.NO_LADDER, "this server no longer keeps that ladder")
                self.deal(event)
            case requests.Leave():
                if self.running:
                    self.resign(member, event)
                self.leave(event)

    @property
    def wake_at(self) -> float:
        return super().wake_at if self._is_claimed else -inf

    def wake(self, event: Event) -> None:
        if not self._is_claimed:
            self.broadcast(Closing("kicked", "your name was removed from the ladder"), event)
        super().wake(event)

    def new_race(self, secret: bytes, layout: Layout | None, event: Event) -> Race:
        race = super().new_race(secret, layout, event)
        self.clock.zero = event.now  # The player sees the opening at once.
        return race

    def keep_record(self, race: Race, event: Event) -> None:
        super().keep_record(race, event)
        if self._is_claimed:
            name = self.player.name
            cleared = race.boards[name].status is Status.CLEARED
            self._ladder.count(name, self._level, event, cleared=cleared)

    def close(self, event: Event) -> None:
        super().close(event)
        if self._is_claimed:
            self._ladder.set_room(self.player.name, self._level, None, event)

    @property
    def _is_claimed(self) -> bool:
        """This is False once the name has been removed, even if someone has taken it since."""
        return self._ladder.room_code(self.player.name, self._level) == self.code
