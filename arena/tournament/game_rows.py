"""A row for each game, for a CSV file and for a report's `games`."""

import csv
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TextIO

from arena.game import inert
from arena.tournament.game import Game, Round
from arena.tournament.plan import Plan, Score
from arena.tournament.reproduce import describe_boards

Row = dict[str, Any]


class GameRows:
    """Writes the games of every bot, or of the one named `only`, as they come.

    `open_csv` is called at the first game, so that a run that cannot start leaves the old file.
    """

    def __init__(self, open_csv: Callable[[], TextIO] | None, *, keep: bool, only: str | None):
        self.kept: list[Row] = []
        self._open_csv = open_csv
        self._keep = keep
        self._only = only
        self._writer: csv.DictWriter[str] | None = None

    def written(self, plan: Plan, rounds: Iterable[Round]) -> Iterator[Round]:
        """Pass on each of the plan's `rounds`, once its rows are written."""
        is_feedback = plan.contest and self._only
        run = {"level": describe_boards(plan), "seed": "" if is_feedback else plan.seed}
        for games in rounds:
            if self._keep or self._open_csv:
                for bot, game in games.items():
                    if self._only in (None, name := plan.entrants[bot].bot.name):
                        self._add(_row(name, game, plan.score) | run)
            yield games

    def _add(self, row: Row) -> None:
        if self._keep:
            self.kept.append(row)
        if self._open_csv:
            if self._writer is None:
                self._writer = csv.DictWriter(self._open_csv(), list(row))
                self._writer.writeheader()
            text = {name: inert(value) for name, value in row.items() if isinstance(value, str)}
            self._writer.writerow(row | text | {"seconds": f"{row['seconds']:.6f}"})


def _row(name: str, game: Game, score: Score) -> Row:
    reason = "blunder" if game.blunder else game.reason
    row = {
        "bot": name,
        "board": game.board,
        "outcome": str(game.outcome),
        "opened": game.opened,
        "turns": game.turns,
        "seconds": game.seconds,
        "reason": f"{reason} (the bot was stopped after this game)" if game.is_last else reason,
    }
    return row | {"expected": game.worth(score)} if score is Score.EXPECTED else row
