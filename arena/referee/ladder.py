"""A server's ladders: who holds each name, the games that count for it, and its rank.

A name is ranked by a lower bound on the clear rate of its latest games.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from msgspec.structs import replace

from arena.game import BadInput, Level, mixes_scripts, name_key, parse_level
from arena.protocol import Code, Hello, LadderInfo, Ladders, LadderStanding, Limits, Ranked, Refused
from arena.referee import admission
from arena.referee.effects import Entropy, Event
from arena.referee.saved import Claim, LadderGames
from arena.stats import wilson

WINDOW = 10_000
RANKED_FROM = 100
CONFIDENCE = 0.999  # It is high because a player can stop when ahead, or try many names.
LAPSE_DAYS = 30


class Ladder:
    """A ladder for each of `levels`, which maps a level to its name. A claim holds on them all.

    A claim is replaced and never changed, so that an event which fails to save can be undone.
    """

    def __init__(self, levels: Mapping[Level, str], claims: Iterable[Claim] = ()) -> None:
        self.levels = levels
        self.claims = {claim.key: claim for claim in claims}
        self.changes = 0

    def level(self, text: str | None) -> Level:
        """Return the level of the ladder that `text` names. None means the first ladder."""
        with suppress(BadInput):
            level = next(iter(self.levels), None) if text is None else parse_level(text)
            if level and level in self.levels:
                return level
        if not self.levels:
            raise Refused(Code.NO_LADDER, "this server keeps no ladder")
        names = ", ".join(self.levels.values())
        raise Refused(Code.NO_LADDER, f"level: this server has a ladder only for {names}")

    def claim(self, name: str) -> Claim | None:
        return self.claims.get(name_key(name))

    def is_token_of(self, name: str, token: str | None) -> bool:
        claim = self.claim(name)
        return bool(claim and admission.is_among(token, claim.tokens))

    def room_code(self, name: str, level: Level) -> str | None:
        """Return the code of the room in which `name` plays on that ladder, if it has one."""
        claim = self.claim(name)
        return claim.on(level).room if claim else None

    def admit(
        self, hello: Hello, request: Ranked, limits: Limits, entropy: Entropy, event: Event
    ) -> tuple[Claim, str]:
        """Return the updated claim and this device's token for it, without saving either."""
        claim, token = self.claim(hello.name), request.token
        if claim is None:
            if len(self.claims) >= limits.names:
                raise Refused(Code.SERVER_FULL, "the ladder has no space for another name")
            if mixes_scripts(hello.name):
                raise Refused(
                    Code.BAD_MESSAGE,
                    "name: a word in it mixes scripts, such as Latin and Cyrillic, so it could "
                    "pass for another name",
                )
            password = admission.new_password(request.password, entropy, event)
            claim = Claim(hello.name, hello.bot, password, [], event.now)
            # A client that brings its own token does not lose the name if the reply is lost.
            token = token if token and admission.is_well_formed(token) else None
        elif admission.is_among(token, claim.tokens):
            password = admission.new_password(request.password, entropy, event) or claim.password
        else:
            admission.check_password(claim.name, claim.password, request.password, event)
            password, token = claim.password, None
        token = token or admission.draw_token(entropy)
        return replace(
            claim,
            bot=claim.bot or hello.bot,
            password=password,
            tokens=admission.with_token(claim.tokens, token),
            seen_at=event.now,
        ), token

    def save(self, claim: Claim, event: Event) -> None:
        event.claims_before.setdefault(claim.key, self.claims.get(claim.key))
        event.saves.append(claim)
        self.put(claim.key, claim)

    def set_room(self, name: str, level: Level, code: str | None, event: Event) -> None:
        claim = self.claims[name_key(name)]
        self._save_games(claim, level, replace(claim.on(level), room=code), event)

    def count(self, name: str, level: Level, event: Event, *, cleared: bool) -> None:
        claim = self.claims[name_key(name)]
        self._save_games(claim, level, with_game(claim.on(level), cleared, event.now), event)

    def put(self, key: str, claim: Claim | None) -> None:
        """Set a name's claim. None frees the name, and its rooms close when they next wake."""
        self.changes += 1
        if claim:
            self.claims[key] = claim
        else:
            self.claims.pop(key, None)

    def expired(self, now: float, limits: Limits) -> list[str]:
        """Return the keys of the idle names that never played enough games for a rank."""
        return [
            key
            for key, claim in self.claims.items()
            if now >= claim.seen_at + limits.idle_name_seconds
            and all(games.total < RANKED_FROM for games in claim.games.values())
        ]

    def standings(self, now: float) -> Ladders:
        return Ladders(
            [
                LadderInfo(name, standings(self.claims.values(), level, now))
                for level, name in self.levels.items()
            ]
        )

    def _save_games(self, claim: Claim, level: Level, games: LadderGames, event: Event) -> None:
        all_games = {**claim.games, str(level): games}
        self.save(replace(claim, games=all_games, seen_at=event.now), event)


def with_game(games: LadderGames, cleared: bool, now: float) -> LadderGames:
    kept = min(games.total + 1, WINDOW)
    outcomes = (int.from_bytes(games.outcomes) << 1 | cleared) & ((1 << kept) - 1)
    as_bytes = outcomes.to_bytes((kept + 7) // 8)
    return replace(games, total=games.total + 1, outcomes=as_bytes, played_at=now)


def standings(claims: Iterable[Claim], level: Level, now: float) -> list[LadderStanding]:
    """List everyone who has a game: the ranked first, each group by its intervals' lower ends."""
    ranked: list[LadderStanding] = []
    unranked: list[LadderStanding] = []
    for claim in claims:
        games = claim.on(level)
        if played := min(games.total, WINDOW):
            cleared = int.from_bytes(games.outcomes).bit_count()
            interval = wilson(cleared, played, CONFIDENCE)
            row = LadderStanding(
                name=claim.name,
                rank=None,
                played=played,
                cleared=cleared,
                interval=interval,
                bot=claim.bot,
            )
            active = now < games.played_at + LAPSE_DAYS * 86_400
            (ranked if active and played >= RANKED_FROM else unranked).append(row)
    for rows in ranked, unranked:
        rows.sort(key=lambda row: (-row.interval[0], row.name))
    ranks: dict[float, int] = {}
    for place, row in enumerate(ranked, 1):
        row.rank = ranks.setdefault(row.interval[0], place)
    return ranked + unranked
