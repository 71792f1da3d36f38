"""The page of the player's own board: what solo games, ranked games and races have in common."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from functools import cached_property, partial

from arena.client import alongside
from arena.game import Cell, Mark, Status, fewest_clicks
from arena.terminal.board.keys import steer
from arena.terminal.board.page import Panels, paint_board, paint_message
from arena.terminal.board.picture import Picture
from arena.terminal.board.pointer import HOLD_SECONDS, Click, Pointer
from arena.terminal.board.viewport import Viewport
from arena.terminal.dialogs.controls import Button
from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.dialogs.help import show_help
from arena.terminal.dialogs.preferences import edit_settings
from arena.terminal.drawing.key_bar import Shortcut, paint_keys
from arena.terminal.drawing.sheet import Sheet
from arena.terminal.drawing.style import NOTICE, PLAIN
from arena.terminal.drawing.text import Line
from arena.terminal.game.advisor import Advisor
from arena.terminal.game.animation import EndAnimation
from arena.terminal.game.header import paint_header
from arena.terminal.game.hints import HINT, WHY, Hints
from arena.terminal.game.moves import Moves
from arena.terminal.game.stay import Stay
from arena.terminal.player_profile import Assist
from arena.terminal.window import LEAVING, Gesture, Input, Mouse

REPLAY = Shortcut("v", "replay")
WAYS_OUT = [Shortcut("?", "help"), Shortcut("Esc", "menu")]
ASSIST = Shortcut("a", "assist")
ASSIST_KEYS = ASSIST.key, HINT.key, WHY.key
_HOLD_FRAMES = 12
_HOLD_SHOWN_FROM = 0.25  # Of a whole hold, so that a plain click does not flicker.


class OwnBoard(ABC):
    """A board in play: its cursor, its keys and mouse, and its picture.

    `earlier_clicks` counts those made in the game before this page, and is None if that is unknown.
    """

    def __init__(self, stay: Stay, earlier_clicks: int | None, *, assists: bool = False) -> None:
        self._stay = stay
        self._window = stay.window
        self._profile = stay.profile
        self._state = state = stay.state
        assert state.current
        self._earlier_clicks = earlier_clicks
        self._assists = assists
        self._flagging = False
        self._rules = state.current.rules
        self._level = level = state.current.rules.level
        cursor = state.hit or state.current.start or (level.width // 2, level.height // 2)
        self._viewport = Viewport(level.width, level.height, cursor)
        self._advisor = Advisor(stay.window, stay.client, lambda: self._assist)
        self._moves = Moves(stay, self._advisor)
        self._hints = Hints(stay.window, stay.client, self._moves.flush)
        self._animation = EndAnimation(stay.window, state)
        self._pointer = Pointer(
            self._viewport, self._moves.is_closed, lambda: stay.profile.settings.click_chords
        )

    @property
    def _assist(self) -> Assist:
        return self._profile.settings.assist if self._assists else Assist.OFF

    @property
    def _clicks(self) -> int | None:
        return None if self._earlier_clicks is None else self._earlier_clicks + self._moves.clicks

    def _in_play(self, task: Callable[[], Awaitable[None]]) -> AbstractAsyncContextManager[object]:
        """Run the board's background work, and the page's own `task`, during the block."""
        self._moves.erase_unwanted_questions()
        parts = self._moves, self._advisor, self._hints, self._animation
        return alongside(*(part.run for part in parts), task)

    async def _key(self) -> str | None:
        """Handle the board's own input. Return the first other key, or None if it is to leave."""
        while True:
            event = await self._window.event(self._paint)
            self._moves.remark = ""
            if self._interrupted(event):
                continue
            if isinstance(event, Mouse):
                if click := self._pointer.take(event):
                    self._act(click)
            elif event in LEAVING and (self._hints.shown or self._hints.is_waiting):
                self._hints.close()
            elif event in LEAVING:
                await self._moves.flush()
                return None
            elif event == "?":
                await show_help(self._window, in_game=True)
            elif event == "s":
                await edit_settings(self._window, self._profile)
                self._moves.erase_unwanted_questions()
            elif event == REPLAY.key:
                await self._stay.replay()
            elif not self._play(event):
                return event

    async def _offer_to_resign(self, title: str, verb: str, text: list[str], width: int) -> None:
        buttons = Button("Play on", "n"), Button(verb, "y")
        dialog = Dialog(title, text, buttons, width=width, behind=self._paint)
        if await dialog.ask(self._window) == "y":
            self._moves.resign()

    def _figures(self, seconds: float | None) -> str:
        """Describe the finished game by its 3BV, its 3BV a second and its efficiency.

        A board that was not cleared is measured by the 3BV done. A figure is left out if the
        seconds or the clicks that it needs are not known.
        """
        state = self._state
        assert state.current
        if not self._mines:
            return ""  # It ended before its mines were laid.
        needed = fewest_clicks(self._level, self._mines)
        done = sum(not self._moves.is_closed(cell) for cell in needed)
        parts = [f"3BV {done}" if done == len(needed) else f"3BV {done} of {len(needed)}"]
        if seconds:
            parts.append(f"{done / seconds:.2f} 3BV/s")
        if self._clicks:
            given = 1 if state.current.rules.safe_start else 0  # That opening counts as a click.
            parts.append(f"{done / (self._clicks + given):.0%} efficiency")
        return ", ".join(parts) + "."

    @abstractmethod
    def _paint(self, sheet: Sheet) -> None:
        """Paint the page, by choosing its words and calling `_paint_with`."""

    def _paint_with(
        self, sheet: Sheet, title: str, lines: Sequence[Line], keys: list[Shortcut]
    ) -> Panels:
        """Paint the board. If it has a message of its own, that replaces `lines` and `keys`."""
        state, click = self._state, self._pointer.pending(sheet.now)
        picture, playing = self._picture(sheet.now, click), state.status is Status.PLAYING
        paint = (
            hint.paint if (hint := self._hints.shown) else partial(paint_board, side=not state.solo)
        )
        panels = paint(sheet, self._viewport, picture, title, cursor=playing)
        paint_header(sheet, panels.header, state, tense=bool(click), flagging=self._flagging)
        if click and not click.marks:
            sheet.repaint_in(HOLD_SECONDS / _HOLD_FRAMES)
        if objection := self._moves.objection:
            lines = [[(f"Guard: {objection.reason}", NOTICE)], [("Open it anyway?", PLAIN)]]
            keys = [Shortcut("y", "open it"), Shortcut("n", "leave it"), WHY]
        elif self._animation.running:
            lines, keys = lines[:1], [Shortcut("Space", "skip")]
        elif picture.filling:
            lines = [_hold_bar(picture.filling[1])]
        elif self._moves.remark:
            lines = [[(self._moves.remark, NOTICE)]]
        elif playing:
            does = "mark" if self._flagging else "open"
            extras = [HINT, WHY] if self._assists else [Shortcut("m", "mode")]
            keys = [Shortcut("Space", does), Shortcut("f", "mark"), *extras, *keys]
        paint_message(sheet, panels.message, lines)
        paint_keys(sheet, keys)
        top = panels.header.bottom
        self._animation.paint(sheet, sheet.area._replace(top=top, height=panels.message.top - top))
        return panels

    def _interrupted(self, event: Input) -> bool:
        """Use `event` to skip the animation or to answer Guard, and say whether it was used up."""
        if isinstance(event, Mouse) and event.gesture in (Gesture.RELEASE, Gesture.DRAG):
            return False
        if self._animation.running:
            self._animation.skip()
            return event not in ("r", "face", REPLAY.key)
        objection, self._moves.objection = self._moves.objection, None
        if objection and event == "y":
            self._moves.overrule(objection)
        elif objection and event == WHY.key:
            self._hints.why(objection.mine)
        return bool(objection) and event in ("y", "n", WHY.key, "esc", " ", "enter")

    def _play(self, key: str) -> bool:
        viewport = self._viewport
        if key in (" ", "enter", "f", "F") and self._state.status is Status.PLAYING:
            self._act(Click(viewport.cursor, marks=key in ("f", "F")))
        elif key == "m":
            self._flagging = not self._flagging
        elif key == "tab":
            viewport.go_to(self._advisor.suggestion(viewport.cursor) or viewport.cursor)
        else:
            return steer(viewport, key)
        return True

    def _act(self, click: Click) -> None:
        if click.marks or (self._flagging and self._moves.is_closed(click.cell)):
            self._moves.mark(click.cell)
        else:
            self._moves.open(click.cell)

    def _picture(self, now: float, click: Click | None) -> Picture:
        state = self._state
        assert state.current
        picture = Picture(state.rows, state.marks, hit=state.hit)
        picture.start = None if state.solo else state.current.start
        picture.cleared = state.status is Status.CLEARED
        picture.hit_lit = self._animation.hit_is_lit(now)
        if state.over:
            picture.mines = self._mines
        self._advisor.annotate(picture)
        if click and state.can_move and self._moves.is_closed(click.cell):
            if click.marks:  # Show what letting go will do.
                marks = state.marks | {click.cell: self._moves.next_mark(click.cell)}
                picture.marks = {c: mark for c, mark in marks.items() if mark is not Mark.NONE}
            elif _HOLD_SHOWN_FROM <= (held := self._pointer.held(now)) < 1:
                picture.filling = click.cell, held
        return picture

    @cached_property
    def _mines(self) -> set[Cell]:
        assert self._state.result
        return set(self._state.result.mines)


def _hold_bar(share: float) -> Line:
    full = round(share * _HOLD_FRAMES)
    return [("Hold to mark ", PLAIN), ("━" * full, NOTICE), ("╌" * (_HOLD_FRAMES - full), PLAIN)]
