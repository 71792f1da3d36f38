"""The room's table of points, and how a long list of racers is cut to fit the window."""

from collections.abc import Sequence

from arena.client import RoomState, points_text, ranked_rows
from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.drawing.style import PLAIN, QUIET, STRONG
from arena.terminal.drawing.text import Line, fit
from arena.terminal.window import Window


def leaders_and_own(names: Sequence[str], own: str, most: int) -> list[int]:
    """Choose at most `most` positions in `names`: the first ones, and that of `own`."""
    shown = list(range(min(len(names), max(most, 1))))
    if own in names[len(shown) :]:
        shown[-1] = names.index(own)
    return shown


def points_of(name: str, state: RoomState) -> str:
    return next((points_text(row.points) for row in state.table if row.name == name), "-")


async def show_table(window: Window, state: RoomState) -> None:
    await _PointsDialog(state, window.size[0]).ask(window)


class _PointsDialog(Dialog):
    def __init__(self, state: RoomState, columns: int) -> None:
        super().__init__("Table of points", width=62)
        self._state = state
        self._name_width = max(min(columns - 30, 32), 6)

    def update(self) -> None:
        state, rows = self._state, ranked_rows(self._state.table)
        lines: list[Line] = [
            [(f"You have rank {rank} of {len(rows)}.", STRONG)]
            for rank, row in rows
            if row.name == state.name
        ]
        lines.append([("     ", QUIET), (self._cells("Racer", "Points", "Wins", "Races"), QUIET)])
        for rank, row in rows:
            look = STRONG if row.name == state.name else PLAIN
            text = self._cells(row.name, points_text(row.points), row.wins, row.races)
            lines.append([(f"{rank:>3}  ", look), (text, look)])
        self.text = lines

    def _cells(self, name: str, points: str, wins: object, races: object) -> str:
        return f"{fit(name, self._name_width)}{points:>8}{wins:>6}{races:>7}"
