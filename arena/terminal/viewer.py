"""Step through a finished game, with the odds before each move and what each guess cost."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Protocol

import trio

from arena.client import alongside
from arena.game import GameVerdict, Label, Record, Status, Step, View, three_bv
from arena.terminal.board.explanation import NEXT_STEP, Explanation, proof_slides
from arena.terminal.board.keys import ZOOM_KEYS
from arena.terminal.board.page import paint_board, paint_message
from arena.terminal.board.picture import Odds, Picture
from arena.terminal.board.pointer import Pointer
from arena.terminal.board.viewport import Viewport
from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.drawing import style
from arena.terminal.drawing.key_bar import Shortcut, paint_keys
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
    Shortcut("◀▶", "step"),
    Shortcut("n", "next risk"),
    Shortcut("p", "previous"),
    Shortcut("v", "verdict"),
    Shortcut("o", "odds"),
    Shortcut("m", "mines"),
    Shortcut("Esc", "quit"),
]
_PRINTED_KEY = Shortcut("t", "printed")
_PROOF_KEY = Shortcut(NEXT_STEP, "why")
_CLICKED = "move "


class Replayed(Protocol):
    """What the viewer needs of a `Replay`, which it may not import since that holds the mines."""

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
    @property
    def printed(self) -> Mapping[int, str]: ...
    @property
    def verdict(self) -> GameVerdict: ...
    @property
    def guesses_to_cost(self) -> Sequence[int]: ...
    def add_cost(self, made: int, note: Callable[[str], object]) -> None: ...
    def view(self, steps: int) -> View: ...
    def probabilities(self, steps: int) -> Odds: ...


class Viewer:
    """Shows the position after `made` moves, with the cursor on the next.

    By default it opens where the game was decided. Unless `costs` is off, it works out what each
    guess cost in the background.
    """

    def __init__(self, game: Replayed, made: int | None = None, *, costs: bool = True) -> None:
        level = game.record.rules.level
        self._game = game
        self._steps = game.steps
        self._title = f"{level.name}, 3BV {three_bv(level, game.record.mines)}"
        self._mines = set(game.record.mines)
        self._viewport = Viewport(level.width, level.height, game.record.start)
        self._show_odds, self._show_mines = True, False
        self._pictured: tuple[tuple[int, bool, bool], Picture] | None = None
        self._to_cost = game.guesses_to_cost if costs else []
        self._progress = ""
        self._proof: Explanation | None = None
        self._go_to(self._decided if made is None else made)

    async def run(self, window: Window) -> None:
        async with alongside(partial(self._add_costs, window)):
            await self._take_keys(window)

    async def _add_costs(self, window: Window) -> None:
        def say(progress: str) -> None:
            self._progress, self._pictured = progress, None
            window.refresh()

        def note(text: str) -> None:
            token.run_sync_soon(say, text)

        token = trio.lowlevel.current_trio_token()
        for done, made in enumerate(self._to_cost):
            say(f"Working out the costs: {done} of {len(self._to_cost)}")
            # If the viewer is left, the thread finishes this one guess by itself.
            await trio.to_thread.run_sync(self._game.add_cost, made, note, abandon_on_cancel=True)
        say("")

    async def _take_keys(self, window: Window) -> None:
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
            elif event == NEXT_STEP and self._proof:
                self._proof.advance()
            elif event == "t" and self._made in self._game.printed:
                await _show_printed(window, self._game.printed[self._made])
            else:
                self._go_to(self._target(event))

    @property
    def _decided(self) -> int:
        made = self._game.verdict.made
        return len(self._steps) if made is None else made

    def _target(self, key: str) -> int:
        made, end = self._made, len(self._steps)
        risks = [i for i, step in enumerate(self._steps) if step.label is not Label.PROVEN_SAFE]
        if key.startswith(_CLICKED):
            return int(key.removeprefix(_CLICKED))
        jumps = {
            "v": self._decided,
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
        proof = self._steps[self._made].proof if self._made < len(self._steps) else None
        self._proof = Explanation(proof_slides(proof)) if proof else None

    def _picture(self) -> Picture:
        """Make the picture only as it is painted, so that a held key skips most analyses."""
        wanted = self._made, self._show_odds, self._show_mines
        if self._pictured is None or self._pictured[0] != wanted:
            self._pictured = wanted, self._make_picture()
        return self._pictured[1]

    def _make_picture(self) -> Picture:
        game, at_end = self._game, self._made == len(self._steps)
        # After a resignation or a fault, the last position is still one to choose a move in.
        ended = at_end and game.status in (Status.CLEARED, Status.EXPLODED)
        picture = Picture(game.view(self._made).rows, start=game.record.start)
        if self._show_mines or ended:
            picture.mines = self._mines
        if not at_end:
            picture.safest = self._steps[self._made].best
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
        paint = self._proof.paint if self._proof else partial(paint_board, side=True)
        panels = paint(sheet, self._viewport, self._picture(), self._title, cursor=not ended)
        header = [(self._game.player, style.STRONG), (f": {self._game.outcome}", style.QUIET)]
        sheet.centre(panels.header, panels.header.top, header)
        if not self._proof:
            self._paint_moves(sheet, panels.side)
        lines = self._summary() if ended else self._comment(panels.message.width)
        if self._progress:
            lines.append([(self._progress, style.QUIET)])
        paint_message(sheet, panels.message, lines)
        extras = [_PROOF_KEY] if self._proof else []
        if self._made in self._game.printed:
            extras.append(_PRINTED_KEY)
        paint_keys(sheet, [*_KEYS[:-1], *extras, _KEYS[-1]])

    def _comment(self, width: int) -> list[Line]:
        step = self._steps[self._made]
        where = f"cell {step.cell[0]},{step.cell[1]} at {step.seconds:.2f} s"
        move = f"Move {self._made + 1} of {len(self._steps)}: {where}"
        comment, look = sentence(step), _LABELS[step.label][1]
        if len(comment) > width:  # There may be only two lines for both.
            return [[(f"{move}. {comment}", look)]]
        return [[(move, style.PLAIN)], [(comment, look)]]

    def _summary(self) -> list[Line]:
        counts = Counter(step.label for step in self._steps)
        totals = (
            f"Proven safe: {counts[Label.PROVEN_SAFE]}. "
            f"Forced guesses: {counts[Label.FORCED_GUESS]}. "
            f"Needless risks: {counts[Label.NEEDLESS_RISK]}."
        )
        return [[(self._game.verdict.words, style.STRONG)], [(totals, style.PLAIN)]]

    def _paint_moves(self, sheet: Sheet, area: Rect) -> None:
        first = max(min(self._made - area.height // 2, len(self._steps) - area.height), 0)
        for index, step in enumerate(self._steps[first : first + area.height], first):
            word, look = _LABELS[step.label]
            blast = " ✹" if step.exploded else ""
            text = fit(f"{index + 1:>4} {word}{blast}", min(area.width, 17))
            line = [(text, style.CHOSEN if index == self._made else look)]
            sheet.button(area.left, area.top + index - first, line, f"{_CLICKED}{index}")


async def _show_printed(window: Window, text: str) -> None:
    lines = text.expandtabs().splitlines()
    await Dialog("What the bot printed", lines, width=100, escape="close").ask(window)
