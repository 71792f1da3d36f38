"""Step through a finished game, with the odds that the player faced before each move."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

from arena.game import Label, Record, Status, Step, View, three_bv
from arena.terminal.board.picture import Odds, Picture
from arena.terminal.board.pointer import Pointer
from arena.terminal.board.stage import ZOOM_KEYS, paint_message, paint_stage
from arena.terminal.board.viewport import Viewport
from arena.terminal.drawing import style
from arena.terminal.drawing.key_bar import Hint, paint_keys
from arena.terminal.drawing.sheet import Rect, Sheet
from arena.terminal.drawing.style import Style
from arena.terminal.drawing.text import Line, fit, sentence
from arena.terminal.window import LEAVING, Mouse, Window

_STEPS = {"left": -1, "h": -1, "up": -1, "k": -1, "right": 1, "l": 1, "down": 1, "j": 1, " ": 1}
_STEPS |= {"page up": -10, "page down": 10}
_LABELS = {
    Label.PROVEN_SAFE: ("safe", Style(style.GREEN)),
    Label.FORCED_GUESS: ("guess", style.NOTICE),
    Label.NEEDLESS_RISK: ("needless", style.BAD),
    Label.UNKNOWN: ("unknown", style.QUIET),
}
_KEYS = [
    Hint("◀▶", "step"),
    Hint("n", "next risk"),
    Hint("p", "previous"),
    Hint("End", "result"),
    Hint("o", "odds"),
    Hint("m", "mines"),
    Hint("Esc", "quit"),
]
_CLICKED = "move "


class Replayed(Protocol):
    """What the viewer needs of a replay, which it may not import: that can reach the mines."""

    @property
    def record(self) -> Record: ...
    @property
    def player(self) -> str: ...
    @property
    def status(self) -> Status: ...
    @property
    def outcome(self) -> str: ...
    @property
    def steps(self) -> Sequence[Step]: ...
    def view(self, steps: int) -> View: ...
    def probabilities(self, steps: int) -> Odds: ...


class Viewer:
    """It shows the position after `made` moves, with the cursor on the next."""

    def __init__(self, game: Replayed, made: int = 0) -> None:
        level = game.record.rules.level
        self._game = game
        self._steps = game.steps
        self._title = f"{level.name}, 3BV {three_bv(level, game.record.mines)}"
        self._mines = set(game.record.mines)
        self._viewport = Viewport(level.width, level.height, game.record.start)
        self._show_odds, self._show_mines = True, False
        self._pictured: tuple[tuple[int, bool, bool], Picture] | None = None
        self._go_to(made)

    async def run(self, window: Window) -> None:
        pointer = Pointer(self._viewport, is_closed=lambda _: False)  # It only scrolls here.
        while (event := await window.event(self._paint)) not in LEAVING:
            if isinstance(event, Mouse):
                pointer.take(event)
            elif event in ZOOM_KEYS:
                self._viewport.change_zoom(ZOOM_KEYS[event])
            elif event == "o":
                self._show_odds = not self._show_odds
            elif event == "m":
                self._show_mines = not self._show_mines
            else:
                self._go_to(self._target(event))

    def _target(self, key: str) -> int:
        made, end = self._made, len(self._steps)
        risks = [i for i, step in enumerate(self._steps) if step.label is not Label.PROVEN_SAFE]
        if key.startswith(_CLICKED):
            return int(key.removeprefix(_CLICKED))
        jumps = {
            "home": 0,
            "end": end,
            "n": min((i for i in risks if i > made), default=end),
            "p": max((i for i in risks if i < made), default=0),
        }
        return jumps.get(key, made + _STEPS.get(key, 0))

    def _go_to(self, made: int) -> None:
        self._made = max(0, min(made, len(self._steps)))
        if self._steps:
            self._viewport.go_to(self._steps[min(self._made, len(self._steps) - 1)].cell)

    def _picture(self) -> Picture:
        """Made when it is painted, so that a held key does not analyse every position passed."""
        wanted = self._made, self._show_odds, self._show_mines
        if self._pictured is None or self._pictured[0] != wanted:
            self._pictured = wanted, self._make_picture()
        return self._pictured[1]

    def _make_picture(self) -> Picture:
        game, ended = self._game, self._made == len(self._steps)
        picture = Picture(game.view(self._made).rows, start=game.record.start)
        if self._show_mines or ended:
            picture.mines = self._mines
        if ended:
            picture.cleared = game.status is Status.CLEARED
            picture.hit = next((step.cell for step in self._steps if step.exploded), None)
        elif self._show_odds:
            odds = picture.odds = game.probabilities(self._made)
            risks = {(x, y): risk for y, row in enumerate(odds) for x, risk in enumerate(row)}
            picture.proven_safe = {cell for cell, risk in risks.items() if risk == 0}
            picture.proven_mines = {cell for cell, risk in risks.items() if risk == 1}
        return picture

    def _paint(self, sheet: Sheet) -> None:
        ended = self._made == len(self._steps)
        stage = paint_stage(
            sheet, self._viewport, self._picture(), self._title, cursor=not ended, side=True
        )
        header = [(self._game.player, style.STRONG), (f": {self._game.outcome}", style.QUIET)]
        sheet.centre(stage.header, stage.header.top, header)
        self._paint_moves(sheet, stage.side)
        paint_message(sheet, stage.message, self._summary() if ended else self._comment())
        paint_keys(sheet, _KEYS)

    def _comment(self) -> list[Line]:
        step = self._steps[self._made]
        where = f"cell {step.cell[0]},{step.cell[1]} at {step.seconds:.2f} s"
        return [
            [(f"Move {self._made + 1} of {len(self._steps)}: {where}", style.PLAIN)],
            [(sentence(step), _LABELS[step.label][1])],
        ]

    def _summary(self) -> list[Line]:
        counts = Counter(step.label for step in self._steps)
        totals = (
            f"Proven safe: {counts[Label.PROVEN_SAFE]}. "
            f"Forced guesses: {counts[Label.FORCED_GUESS]}. "
            f"Needless risks: {counts[Label.NEEDLESS_RISK]}."
        )
        last = [[(f"Last: {step}.", _LABELS[step.label][1])] for step in self._steps[-1:]]
        return [[(totals, style.PLAIN)], *last]

    def _paint_moves(self, sheet: Sheet, area: Rect) -> None:
        first = max(min(self._made - area.height // 2, len(self._steps) - area.height), 0)
        for index, step in enumerate(self._steps[first : first + area.height], first):
            word, look = _LABELS[step.label]
            blast = " ✹" if step.exploded else ""
            text = fit(f"{index + 1:>4} {word}{blast}", min(area.width, 17))
            line = [(text, style.CHOSEN if index == self._made else look)]
            sheet.button(area.left, area.top + index - first, line, f"{_CLICKED}{index}")
