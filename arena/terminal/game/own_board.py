"""The player's own board in one game: what solo and a race have in common."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from functools import cached_property

from arena.client import Client
from arena.game import Cell, Mark, Status
from arena.terminal.board.picture import Picture
from arena.terminal.board.pointer import HOLD_SECONDS, Click, Pointer
from arena.terminal.board.stage import ZOOM_KEYS, Stage, paint_message, paint_stage
from arena.terminal.board.viewport import Viewport
from arena.terminal.dialogs.help import show_help
from arena.terminal.dialogs.preferences import edit_settings
from arena.terminal.drawing.key_bar import Hint, paint_keys
from arena.terminal.drawing.sheet import Sheet
from arena.terminal.drawing.style import NOTICE, PLAIN
from arena.terminal.drawing.text import Line
from arena.terminal.game.advisor import Advisor
from arena.terminal.game.finale import Finale
from arena.terminal.game.header import paint_header
from arena.terminal.game.moves import Moves
from arena.terminal.memory import Assist, Profile
from arena.terminal.tasks import alongside
from arena.terminal.window import Gesture, Input, Mouse, Painter, Window

_LEAP = 5
_HOLD_FRAMES = 12
_HOLD_SHOWN_FROM = 0.25  # Of a whole hold, so that a plain click does not flicker.
_DIRECTIONS = ("left", "h", -1, 0), ("down", "j", 0, 1), ("up", "k", 0, -1), ("right", "l", 1, 0)
_STEPS = {
    key: (right * length, down * length)
    for arrow, letter, right, down in _DIRECTIONS
    for key, length in [(arrow, 1), (letter, 1), (f"shift {arrow}", _LEAP), (letter.upper(), _LEAP)]
}


class OwnBoard:
    """A board in play: its cursor, its keys and mouse, and its picture."""

    def __init__(
        self, window: Window, client: Client, profile: Profile, *, assists: bool = True
    ) -> None:
        state = self._state = client.state
        assert state.current
        self._window = window
        self._profile = profile
        self._assists = assists and state.solo
        self._flagging = False
        self.level = level = state.current.rules.level
        cursor = state.hit or state.current.start or (level.width // 2, level.height // 2)
        self.viewport = Viewport(level.width, level.height, cursor)
        self.advisor = Advisor(window, client, lambda: self.assist)
        self.moves = Moves(window, client, profile, self.advisor)
        self.finale = Finale(window, state)
        self._pointer = Pointer(
            self.viewport, self.moves.is_closed, lambda: profile.settings.click_chords
        )

    @property
    def assist(self) -> Assist:
        return self._profile.settings.assist if self._assists else Assist.OFF

    def in_play(self) -> AbstractAsyncContextManager[object]:
        self.moves.erase_unwanted_questions()
        return alongside(self.moves.run, self.advisor.run, self.finale.run)

    async def key(self, painter: Painter) -> str:
        """Handle the board's own input, and return the first key that is not the board's."""
        while True:
            event = await self._window.event(painter)
            self.moves.remark = ""
            if self._interrupted(event):
                continue
            if isinstance(event, Mouse):
                if click := self._pointer.take(event):
                    self._act(click)
            elif event == "?":
                await show_help(self._window, in_game=True)
            elif event == "s":
                await edit_settings(self._window, self._profile)
                self.moves.erase_unwanted_questions()
            elif not self._play(event):
                return event

    def paint(self, sheet: Sheet, title: str, lines: Sequence[Line], keys: list[Hint]) -> Stage:
        """Paint the board. If it has a message of its own, that replaces `lines` and `keys`."""
        state, click = self._state, self._pointer.pending(sheet.now)
        picture, playing = self._picture(sheet.now, click), state.status is Status.PLAYING
        stage = paint_stage(
            sheet, self.viewport, picture, title, cursor=playing, side=not state.solo
        )
        paint_header(sheet, stage.header, state, tense=bool(click), flagging=self._flagging)
        if click and not click.marks:
            sheet.repaint_in(HOLD_SECONDS / _HOLD_FRAMES)
        if objection := self.moves.objection:
            lines = [[(f"Guard: {objection.reason}", NOTICE)], [("Open it anyway?", PLAIN)]]
            keys = [Hint("y", "open it"), Hint("n", "leave it")]
        elif self.finale.running:
            lines, keys = lines[:1], [Hint("Space", "skip")]
        elif picture.filling:
            lines = [_hold_bar(picture.filling[1])]
        elif self.moves.remark:
            lines = [[(self.moves.remark, NOTICE)]]
        elif playing:
            does = "mark" if self._flagging else "open"
            keys = [Hint("Space", does), Hint("f", "mark"), Hint("m", "mode"), *keys]
        paint_message(sheet, stage.message, lines)
        paint_keys(sheet, keys)
        top = stage.header.bottom
        self.finale.paint(sheet, sheet.area._replace(top=top, height=stage.message.top - top))
        return stage

    def _interrupted(self, event: Input) -> bool:
        """Use `event` to skip the finale or to answer Guard, and say whether it was used up."""
        if isinstance(event, Mouse) and event.gesture in (Gesture.RELEASE, Gesture.DRAG):
            return False
        if self.finale.running:
            self.finale.skip()
            return event not in ("r", "face")
        objection, self.moves.objection = self.moves.objection, None
        if objection and event == "y":
            self.moves.overrule(objection)
        return bool(objection) and event in ("y", "n", "esc", " ", "enter")

    def _play(self, key: str) -> bool:
        viewport = self.viewport
        if key in _STEPS:
            viewport.move(*_STEPS[key])
        elif key in ZOOM_KEYS:
            viewport.change_zoom(ZOOM_KEYS[key])
        elif key in (" ", "enter", "f", "F") and self._state.status is Status.PLAYING:
            self._act(Click(viewport.cursor, marks=key in ("f", "F")))
        elif key == "m":
            self._flagging = not self._flagging
        elif key == "tab":
            viewport.go_to(self.advisor.suggestion(viewport.cursor) or viewport.cursor)
        else:
            return False
        return True

    def _act(self, click: Click) -> None:
        if click.marks or (self._flagging and self.moves.is_closed(click.cell)):
            self.moves.mark(click.cell)
        else:
            self.moves.open(click.cell)

    def _picture(self, now: float, click: Click | None) -> Picture:
        state = self._state
        assert state.current
        picture = Picture(state.rows, state.marks, hit=state.hit)
        picture.start = None if state.solo else state.current.start
        picture.cleared = state.status is Status.CLEARED
        picture.hit_lit = self.finale.hit_is_lit(now)
        if state.over:
            picture.mines = self._mines
        self.advisor.annotate(picture)
        if click and state.can_move and self.moves.is_closed(click.cell):
            if click.marks:  # Show what letting go will do.
                marks = state.marks | {click.cell: self.moves.next_mark(click.cell)}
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
