"""One name's room on one ladder: games under fixed rules, every one of which counts."""

from math import inf

from arena.game import Level, Rules, Status
from arena.protocol import Closing, Code, Joined, Limits, Refused, requests
from arena.referee.effects import Entropy, Event, Peer
from arena.referee.ladder import Ladder
from arena.referee.layout import Layout
from arena.referee.one_player_room import OnePlayerRoom
from arena.referee.race import Race
from arena.referee.saved import Claim, Member, RoomKind

GAME_SECONDS = 1800


def ranked_rules(level: Level) -> Rules:
    return Rules(level.width, level.height, level.mines, safe_start=True, time_limit=GAME_SECONDS)


class RankedRoom(OnePlayerRoom):
    """A game is counted in the event that ends it, so the two are saved together or not at all."""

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
