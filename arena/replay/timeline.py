"""A replay as the compact data that `viewer.js` draws. Cells are counted in reading order."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from arena.analysis import Analysis
from arena.game import CLOSED, Cell, Label, Status, View, harmless_lines, neighbours
from arena.replay.moves import Replay, analyze_with_start

# A risk is a whole percentage, which is 0 or 100 only if that is proven.
_SAFE, _MINE, _AS_THE_REST = 0, 100, -1
_NEVER = -1
_MOST_CELLS_ANALYSED = 3_000_000  # A limit on cells times moves, which takes a few seconds.


def timeline(replay: Replay) -> dict[str, Any]:
    """Return the data that the web viewer draws.

    `opened` has, for each cell, the number of moves after which it is open. `odds` has a list for
    each move, and for the last position if the board was still in play. Each list starts with the
    risk of the cells that touch no number, followed by a cell and its risk for each risk that has
    changed. `notes` has the label and description of each move that took a risk, and `best` has the
    best cell for each of those that has a cost. `proofs` has the proof that each needless risk
    missed, and `printed` has what a bot printed.
    """
    level, steps = replay.record.rules.level, replay.steps
    width, mines = level.width, set(replay.record.mines)
    cells = [(x, y) for y in range(level.height) for x in range(width)]
    opened = _opened_after(replay)

    def content(cell: Cell) -> str:
        around = mines.intersection(neighbours(*cell, width, level.height))
        return "*" if cell in mines else str(len(around))

    odds = []
    before: dict[Cell, int] = {}
    for made, (rest, risks) in enumerate(_risks(replay)):
        changes = [rest]
        gone = (cell for cell in before if cell not in risks)
        for cell in gone:
            if not 0 <= opened.get(cell, _NEVER) <= made:
                changes += cell[1] * width + cell[0], _AS_THE_REST
        for (x, y), risk in risks.items() - before.items():
            changes += y * width + x, risk
        odds.append(changes)
        before = risks
    return {
        "width": width,
        "cells": "".join(map(content, cells)),
        "opened": [opened.get(cell, _NEVER) for cell in cells],
        "moves": [step.cell[1] * width + step.cell[0] for step in steps],
        "seconds": [round(step.seconds, 2) for step in steps],
        "odds": odds,
        "notes": {
            made: [step.label, str(step)]
            for made, step in enumerate(steps)
            if step.label is not Label.PROVEN_SAFE
        },
        "proofs": {made: to_builtins(step.proof) for made, step in enumerate(steps) if step.proof},
        "printed": {made: harmless_lines(text, len(text)) for made, text in replay.printed.items()},
        "best": {
            made: step.best[1] * width + step.best[0]
            for made, step in enumerate(steps)
            if step.best
        },
    }


def _opened_after(replay: Replay) -> dict[Cell, int]:
    opened: dict[Cell, int] = {}
    before: dict[int, str] = {}
    for made, view in enumerate(replay.views()):
        for y, row in enumerate(view.rows):
            if row != before.get(y):
                before[y] = row
                for x in (x for x, shown in enumerate(row) if shown != CLOSED):
                    opened.setdefault((x, y), made)
    return opened


def _risks(replay: Replay) -> Iterator[tuple[int, dict[Cell, int]]]:
    """Yield the inland risk and the other cells' risks for each position in play.

    To save time in a very large game, a move that was already proven safe gets only the proofs.
    """
    level = replay.record.rules.level
    is_vast = level.width * level.height * len(replay.steps) > _MOST_CELLS_ANALYSED
    proofs: dict[Cell, int] = {}
    for step, view in zip([*replay.steps, None], replay.views(), strict=True):
        if not step and replay.status in (Status.CLEARED, Status.EXPLODED):
            return
        if step and is_vast and proofs.get(step.cell) == _SAFE:
            yield _AS_THE_REST, proofs
            continue
        analysis = analyze_with_start(view)
        proofs = _proofs(view, analysis)
        rest = analysis.inland_risk
        frontier = {cell: _percent(risk) for cell, risk in analysis.frontier.items()}
        yield _percent(rest) if rest else _AS_THE_REST, frontier | proofs


def _proofs(view: View, analysis: Analysis) -> dict[Cell, int]:
    proofs = dict.fromkeys(analysis.safe, _SAFE) | dict.fromkeys(analysis.mines, _MINE)
    if view.start and view.number(view.start) is None:
        proofs[view.start] = _SAFE
    return proofs


def _percent(risk: float) -> int:
    return min(max(round(100 * risk), 1), 99)
