"""What an evening's files say of one finished race."""

from typing import NamedTuple

from arena.game import Level, Record, Standing, race_points


class PastRace(NamedTuple):
    """A record without its moves, and with each racer's points."""

    number: int
    level: Level
    commitment: str | None
    standings: list[Standing]
    points: dict[str, float]

    @classmethod
    def of(cls, record: Record) -> "PastRace":
        points = race_points(record.standings)
        return cls(record.race, record.rules.level, record.commitment, record.standings, points)
