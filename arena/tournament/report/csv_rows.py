"""A CSV row for each game, written as the games come."""

import csv
from typing import TextIO

from arena.tournament.game import Game
from arena.tournament.plan import Plan


class CsvRows:
    def __init__(self, file: TextIO, plan: Plan) -> None:
        self._names = [_inert(entrant.bot.name) for entrant in plan.entrants]
        self._writer = csv.writer(file)
        self._writer.writerow(["bot", "board", "outcome", "opened", "turns", "seconds", "reason"])

    def add(self, games: list[Game]) -> None:
        for name, game in zip(self._names, games, strict=True):
            reason = "retired" * game.retired or "blunder" * game.blunder or _inert(game.reason)
            seconds = f"{game.seconds:.6f}"
            self._writer.writerow(
                [name, game.board, game.outcome, game.opened, game.turns, seconds, reason]
            )


def _inert(text: str) -> str:
    """Keep a spreadsheet from running `text` as a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
