"""The standings of the race that has just ended, with each racer's points in the room."""

from arena.client import RoomState
from arena.game import Standing, race_points
from arena.terminal.dialogs.controls import Button
from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.drawing.style import NOTICE, PLAIN, QUIET, STRONG
from arena.terminal.drawing.text import Line, fit, ordinal
from arena.terminal.game.records import REPLAY, Records
from arena.terminal.rooms.points import leaders_and_own, points_of
from arena.terminal.rooms.progress import STATUS_STYLES, outcome
from arena.terminal.window import Window

AGAIN, WAITING_ROOM, BOARD, POINTS = "n", "w", "b", "p"
_OTHER_LINES = 10  # The window's lines that hold neither a racer nor a button.
_FEWEST_RACERS = 4


class Standings(Dialog):
    """The dialog that shows how a race ended. In a large race it has the leaders and the player."""

    def __init__(self, window: Window, state: RoomState, records: Records, figures: str) -> None:
        super().__init__(f"Standings of race {state.race}", width=79)
        self._window = window
        self._state = state
        self._records = records
        self._figures = figures
        self._name_width = max(min(window.size[0] - 50, 30), 8)

    def update(self) -> None:
        state = self._state
        if not (state.over and state.result and state.current):
            return
        self.controls = [
            *([Button("Next race", AGAIN)] if state.host == state.name else []),
            Button("Waiting room", WAITING_ROOM),
            *([Button("See your board", BOARD)] if state.status else []),
            *([Button("Replay your game", REPLAY.key)] if self._records.can_replay else []),
            Button("Table of points", POINTS),
        ]
        standings = state.result.standings
        room = max(self._window.size[1] - _OTHER_LINES - len(self.controls), _FEWEST_RACERS)
        shown = leaders_and_own([standing.name for standing in standings], state.name, room)
        headline, heading = outcome(state), f"{'Racer':<{self._name_width}} Points  Result"
        if len(shown) < len(standings):
            headline += self._own_place(standings)
        self.text = [
            [(headline, NOTICE)],
            [("     ", QUIET), (heading, QUIET)],
            *(self._row_of(standings[index]) for index in shown),
            f"You: {self._figures}" if self._figures else "",
            [(f"Commitment {state.current.commitment}", QUIET)],
            [("Record, for arena replay and arena verify:", QUIET)],
            self._records.notes.get(state.race, "saving…"),
        ]

    def _own_place(self, standings: list[Standing]) -> str:
        points = race_points(standings)
        if (own := points.get(self._state.name)) is None:
            return f" {len(standings)} raced."
        place = 1 + sum(other > own for other in points.values())
        return f" You came {ordinal(place)} of {len(standings)}."

    def _row_of(self, standing: Standing) -> Line:
        state = self._state
        assert state.current
        result = f"{standing.status}, {standing.opened} of {state.current.rules.level.safe_cells}"
        if standing.seconds is not None:
            result = f"cleared in {standing.seconds:.2f} s"
        name, points = fit(standing.name, self._name_width), points_of(standing.name, state)
        own = STRONG if standing.name == state.name else PLAIN
        return [
            (f"{standing.place or '-':>3}  {name}{points:>7}  ", own),
            (result, STATUS_STYLES[standing.status]),
        ]
