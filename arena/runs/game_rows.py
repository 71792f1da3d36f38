"""A row for each game, for a CSV file and for a report's `games`."""

import csv
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from arena.game import inert
from arena.runs.game import Round
from arena.runs.plan import Plan, RunKind, Score
from arena.runs.reproduce import describe_boards
from arena.storage import output_file

Row = dict[str, Any]


def game_rows(plan: Plan, games: Round) -> Iterator[Row]:
    for bot, game in games.items():
        reason = "blunder" if game.blunder else game.reason
        row = {
            "bot": plan.entrants[bot].bot.name,
            "board": game.board,
            "outcome": str(game.outcome),
            "opened": game.opened,
            "turns": game.turns,
            "seconds": game.seconds,
            "reason": f"{reason} (the bot was stopped after this game)" if game.is_last else reason,
        }
        if plan.score is Score.EXPECTED:
            row["expected"] = game.worth(plan.score)
        row |= {"level": describe_boards(plan), "seed": plan.seed}
        if plan.kind is RunKind.SWEEP:
            level = plan.rules.level
            row |= {"width": level.width, "height": level.height, "mines": level.mines}
            row["density"] = level.density
        yield row


@contextmanager
def games_csv(path: Path | None) -> Iterator[Callable[[Iterable[Row]], None]]:
    """Yield a function that writes rows to `path`, or that ignores them if there is none.

    The file is opened at the first row, so that a run that cannot start leaves the old one.
    """
    writer: csv.DictWriter[str] | None = None

    def write(rows: Iterable[Row]) -> None:
        nonlocal writer
        if path is None:
            return
        for row in rows:
            if writer is None:
                writer = csv.DictWriter(stack.enter_context(output_file(path)), list(row))
                writer.writeheader()
            text = {name: inert(value) for name, value in row.items() if isinstance(value, str)}
            writer.writerow(row | text | {"seconds": f"{row['seconds']:.6f}"})

    with ExitStack() as stack:
        yield write
