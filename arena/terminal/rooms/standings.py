"""The standings of the race that has just ended, with the running score."""

from arena.client import RoomState
from arena.game import Standing
from arena.terminal.dialogs.controls import Button
from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.drawing.style import NOTICE, PLAIN, QUIET, STRONG
from arena.terminal.drawing.text import Line, fit
from arena.terminal.rooms.progress import STATUS_STYLES, outcome
from arena.terminal.rooms.records import Records

AGAIN, WAITING_ROOM, BOARD = "n", "w", "b"


class Standings(Dialog):
    """The dialog that shows how a race ended."""

    def __init__(self, state: RoomState, records: Records, figures: str, columns: int) -> None:
        super().__init__(f"Standings of race {state.race}", width=79)
        self._state = state
        self._records = records
        self._figures = figures
        self._name_width = max(min(columns - 48, 30), 8)

    def update(self) -> None:
        state = self._state
        if not (state.over and state.result and state.current):
            return
        heading = f"{'Racer':<{self._name_width}} Wins  Result"
        self.text = [
            [(outcome(state), NOTICE)],
            [("    ", QUIET), (heading, QUIET)],
            *map(self._row_of, state.result.standings),
            *([f"You: {self._figures}"] if self._figures else []),
            "",
            [(f"Commitment {state.current.commitment}", QUIET)],
            [("Record, for arena replay and arena verify:", QUIET)],
            self._records.notes.get(state.race, "saving…"),
        ]
        self.controls = [
            *([Button("Next race", AGAIN)] if state.host == state.name else []),
            Button("Waiting room", WAITING_ROOM),
            *([Button("See your board", BOARD)] if state.status else []),
        ]

    def _row_of(self, standing: Standing) -> Line:
        state = self._state
        assert state.current
        wins = next((str(m.wins) for m in state.members if m.name == standing.name), "-")
        result = f"{standing.status}, {standing.opened} of {state.current.rules.level.safe_cells}"
        if standing.seconds is not None:
            result = f"cleared in {standing.seconds:.2f} s"
        own = STRONG if standing.name == state.name else PLAIN
        return [
            (f"{standing.place or '-':>2}  {fit(standing.name, self._name_width)}{wins:>5}  ", own),
            (result, STATUS_STYLES[standing.status]),
        ]
