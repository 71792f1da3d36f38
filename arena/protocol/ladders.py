"""What `GET /ladder.json` and `arena ladder --json` give."""

from msgspec import Struct


class LadderStanding(Struct):
    """One name's row. `played` and `cleared` cover only the latest games, which count."""

    name: str
    rank: int | None
    played: int
    cleared: int
    interval: tuple[float, float]
    bot: bool


class LadderInfo(Struct, frozen=True):
    """One level's ladder."""

    level: str
    standings: list[LadderStanding]


class Ladders(Struct, frozen=True):
    """All of a server's ladders."""

    ladders: list[LadderInfo]
