"""A room's table of points, which is kept by name and so outlasts a seat."""

from collections.abc import Iterable

from arena.game import name_key, race_points
from arena.protocol import TableRow
from arena.referee.race import Race
from arena.referee.saved import Totals


class PointsTable:
    """The totals of every name that has been dealt a board in a room."""

    def __init__(self, scores: Iterable[Totals] = ()) -> None:
        self.scores = {name_key(score.name): score for score in scores}

    def __contains__(self, name: str) -> bool:
        return name_key(name) in self.scores

    def enter(self, race: Race) -> None:
        """Note who has a board in `race`. They get its points even if they leave before its end."""
        for name in race.boards:
            self.scores.setdefault(name_key(name), Totals(name)).race = race.number

    def count(self, race: Race) -> None:
        """Add the result of `race`, except for names that were dropped while it ran."""
        winner = race.winner
        for name, points in race_points(race.standings()).items():
            score = self.scores.get(name_key(name))
            if score and score.race == race.number:
                score.points += points
                score.wins += name == winner
                score.races += 1

    def drop(self, name: str) -> None:
        self.scores.pop(name_key(name), None)

    def wins_of(self, name: str) -> int:
        score = self.scores.get(name_key(name))
        return score.wins if score else 0

    def rows(self) -> list[TableRow]:
        """List those who have finished a race, by points and then by wins."""
        rows = [
            TableRow(s.name, s.points, s.wins, s.races) for s in self.scores.values() if s.races
        ]
        return sorted(rows, key=lambda row: (-row.points, -row.wins))
