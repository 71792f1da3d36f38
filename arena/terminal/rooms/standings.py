"""The dialogs for a race's standings and for the room's table of points."""

from arena.client import points_text, ranked_rows
from arena.game import Standing, race_points
from arena.terminal.dialogs.controls import Button
from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.drawing.style import NOTICE, PLAIN, QUIET, STRONG
from arena.terminal.drawing.text import Line, fit, ordinal
from arena.terminal.game.own_board import REPLAY
from arena.terminal.game.stay import Stay
from arena.terminal.rooms.progress import STATUS_STYLES, leaders_and_own, outcome

AGAIN, WAITING_ROOM, BOARD, POINTS = "n", "w", "b", "p"
_OTHER_LINES = 10  # The window's lines that hold neither a racer nor a button.
_FEWEST_RACERS = 4


class Standings(Dialog):
    """The dialog that shows how a race ended. In a large race it has the leaders and the player."""

    def __init__(self, stay: Stay, figures: str) -> None:
        super().__init__(f"Standings of race {stay.state.race}", width=79)
        self._stay = stay
        self._state = stay.state
        self._figures = figures
        self._name_width = max(min(stay.window.size[0] - 50, 30), 8)

    def update(self) -> None:
        state = self._state
        if not (state.over and state.result and state.current):
            return
        self.controls = [
            *([Button("Next race", AGAIN)] if state.host == state.name else []),
            Button("Waiting room", WAITING_ROOM),
            *([Button("See your board", BOARD)] if state.status else []),
            *([Button("Replay your game", REPLAY.key)] if self._stay.can_replay else []),
            Button("Table of points", POINTS),
        ]
        standings = state.result.standings
        room = max(self._stay.window.size[1] - _OTHER_LINES - len(self.controls), _FEWEST_RACERS)
        shown = leaders_and_own([standing.name for standing in standings], state.name, room)
        points = race_points(standings)
        headline, heading = outcome(state), f"{'Racer':<{self._name_width}} Points  Result"
        if len(shown) < len(standings):
            headline += self._own_place(points)
        self.text = [
            [(headline, NOTICE)],
            [("     ", QUIET), (heading, QUIET)],
            *(self._row_of(standings[index], points) for index in shown),
            f"You: {self._figures}" if self._figures else "",
            [(f"Commitment {state.current.commitment}", QUIET)],
            [("Record, for arena replay and arena verify:", QUIET)],
            self._stay.record_note,
        ]

    def _own_place(self, points: dict[str, float]) -> str:
        if (own := points.get(self._state.name)) is None:
            return f" {len(points)} raced."
        place = 1 + sum(other > own for other in points.values())
        return f" You came {ordinal(place)} of {len(points)}."

    def _row_of(self, standing: Standing, points: dict[str, float]) -> Line:
        state = self._state
        assert state.current
        result = f"{standing.status}, {standing.opened} of {state.current.rules.level.safe_cells}"
        if standing.seconds is not None:
            result = f"cleared in {standing.seconds:.2f} s"
        name, earned = fit(standing.name, self._name_width), points_text(points[standing.name])
        own = STRONG if standing.name == state.name else PLAIN
        return [
            (f"{standing.place or '-':>3}  {name}{earned:>7}  ", own),
            (result, STATUS_STYLES[standing.status]),
        ]


class PointsDialog(Dialog):
    """The dialog that shows everyone's points in the room."""

    def __init__(self, stay: Stay) -> None:
        super().__init__("Table of points", width=62)
        self._state = stay.state
        self._name_width = max(min(stay.window.size[0] - 30, 32), 6)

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
