"""How a ladder ranks: by a lower bound on the clear rate of each name's latest games."""

from collections.abc import Iterable

from msgspec.structs import replace

from arena.game import Level, wilson
from arena.protocol import LadderStanding
from arena.referee.saved import Claim, LadderGames

WINDOW = 10_000
RANKED_FROM = 100
CONFIDENCE = 0.999  # It is high because a player can stop when ahead, or try many names.
LAPSE_DAYS = 30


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
