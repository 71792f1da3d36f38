"""A CSV row for each game, written as the games come."""

import csv
from typing import TextIO

from arena.tournament.game import Game
from arena.tournament.plan import Plan, Score

_COLUMNS = "bot", "board", "outcome", "opened", "turns", "seconds", "reason"


class CsvRows:
    """Writes the header at once, and then the games of every bot, or of the one named `only`."""

    def __init__(self, file: TextIO, plan: Plan, only: str | None) -> None:
        self._names = [entrant.bot.name for entrant in plan.entrants]
        self._only = only
        self._expected = plan.score is Score.EXPECTED
        self._writer = csv.writer(file)
        self._writer.writerow([*_COLUMNS, "expected"] if self._expected else _COLUMNS)

    def add(self, games: list[Game]) -> None:
        for name, game in zip(self._names, games, strict=True):
            if self._only in (None, name):
                row = [_inert(name), game.board, game.outcome, game.opened, game.turns]
                row += [f"{game.seconds:.6f}", _reason(game)]
                self._writer.writerow([*row, game.worth(Score.EXPECTED)] if self._expected else row)


def _reason(game: Game) -> str:
    if game.retired:
        return "retired"
    return "blunder" if game.blunder else _inert(game.reason)


def _inert(text: str) -> str:
    """Keep a spreadsheet from running `text` as a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
