"""A run's positions as NumPy arrays, to train on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from arena.analysis import analyze
from arena.game import BadInput, Cell, Record, Status, View
from arena.simulation import Fixture, TimedSimulation

MOST_CELLS = 50_000_000  # Over all positions. The arrays take six bytes for each.

_TYPES = {
    "view": np.int8,
    "probabilities": np.float32,
    "move": np.bool_,
    "action": np.int32,
    "exploded": np.bool_,
    "cleared": np.bool_,
    "mines": np.int32,
    "board": np.int32,
    "turn": np.int32,
    "bot": np.int16,
}


class Exported(NamedTuple):
    """How much a file of positions holds."""

    positions: int
    games: int
    whole: bool  # Whether every game fitted.


def export_positions(path: Path, bots: list[str], games: Iterable[tuple[int, Record]]) -> Exported:
    """Save each turn of `games` until they reach the limit. Each comes with its index in `bots`."""
    columns: dict[str, list[Any]] = defaultdict(list)
    shape, count, whole = None, 0, True
    for bot, record in games:
        rules = record.rules
        shape = shape or (rules.height, rules.width)
        if shape != (rules.height, rules.width):
            raise BadInput("the boards are not all of one size, so they make no array")
        turns = len(columns["view"]) + len(record.moves)
        if turns * rules.width * rules.height > MOST_CELLS:
            whole = False
            break
        count += 1
        for row in _rows(record):
            for name, value in (row | {"bot": bot}).items():
                columns[name].append(value)
    if not columns["view"]:
        cause = "no bot made a move" if whole else f"its first game has over {MOST_CELLS:,} cells"
        raise BadInput(f"the run has no position to save: {cause}")

    arrays: dict[str, Any] = {
        name: np.array(columns.pop(name), kind) for name, kind in _TYPES.items()
    }
    try:
        with path.open("wb") as file:
            np.savez_compressed(file, bots=np.array(bots), format=np.array(1), **arrays)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
    return Exported(len(arrays["view"]), count, whole)


def _rows(record: Record) -> Iterator[dict[str, Any]]:
    """Yield a row for each move.

    A bot's own first cell is no guess, so it counts as open already.
    """
    game = TimedSimulation(Fixture(0, record.rules, b"", record.start, tuple(record.mines)))
    for turn, move in enumerate(record.moves, 1):
        chose_start = turn == 1 and not record.rules.safe_start
        if cells := move.cells[1:] if chose_start else move.cells:
            row = _position(game.view, cells)
            game.play(cells, move.seconds)
            yield row | {
                "exploded": game.status is Status.EXPLODED,
                "cleared": record.winner is not None,
                "board": record.race,
                "turn": turn,
            }


def _position(view: View, cells: list[Cell]) -> dict[str, Any]:
    numbers = view.array()
    risks = np.array(analyze(view).probabilities, np.float32)  # None becomes NaN.
    move = np.zeros(numbers.shape, np.bool_)
    for x, y in cells:
        move[y, x] = True
    return {
        "view": numbers,
        "probabilities": np.where(numbers < 0, risks, np.float32(0)),
        "move": move,
        "action": cells[0][1] * view.width + cells[0][0],
        "mines": view.mines,
    }
