"""Show a proof beside a board, a step at a time, with the cells of each step highlighted."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from arena.game import Cell, Proof, percent
from arena.terminal.board.page import Panels, paint_board
from arena.terminal.board.picture import Picture
from arena.terminal.board.viewport import Viewport
from arena.terminal.drawing.key_bar import Shortcut
from arena.terminal.drawing.sheet import Rect, Sheet
from arena.terminal.drawing.style import PLAIN, QUIET, STRONG
from arena.terminal.drawing.text import Line, wrap

NEXT_STEP = "i"


class Slide(NamedTuple):
    """Some words, the cells that they are about, and all that has been proven up to them."""

    title: str
    text: str
    highlighted: Sequence[Cell] = ()
    safe: Collection[Cell] = ()
    mines: Collection[Cell] = ()


def proof_slides(proof: Proof) -> list[Slide]:
    """Return a slide for each step."""
    title = f"Why {place(proof.cell)} is {'a mine' if proof.mine else 'safe'}"
    slides: list[Slide] = []
    safe: frozenset[Cell] = frozenset()
    mines: frozenset[Cell] = frozenset()
    for step in proof.steps:
        safe, mines = safe.union(step.safe), mines.union(step.mines)
        slides.append(Slide(title, step.text, step.numbers + step.safe + step.mines, safe, mines))
    return slides


def unproven_slide(cell: Cell, risk: float | None) -> Slide:
    """Say that a closed cell has no proof. Its `risk` is None if that could not be counted."""
    text = f"Nothing proves {place(cell)} safe or a mine. Its risk is {percent(risk or 0)}."
    if risk is None:
        text = f"No proof was found for {place(cell)}, and the position is too large to count."
    return Slide("No proof", text, [cell])


def place(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


class Explanation:
    """Slides that the player goes through with one key. One that is too long is shown in parts."""

    def __init__(self, slides: Sequence[Slide]) -> None:
        self._slides = slides
        self._index = 0
        self._first_line = 0
        self._next_line: int | None = None  # The first that the last frame had no room for.
        self._is_new = True

    def advance(self) -> None:
        """Go to the rest of this slide, or else to the next. After the last comes the first."""
        if self._next_line is None:
            self._index, self._is_new = (self._index + 1) % len(self._slides), True
        self._first_line, self._next_line = self._next_line or 0, None

    def paint(
        self, sheet: Sheet, viewport: Viewport, picture: Picture, title: str, *, cursor: bool
    ) -> Panels:
        """Paint the board with rulers, and the slide in its side panel."""
        slide = self._slides[self._index]
        if self._is_new:
            viewport.bring_into_view(slide.highlighted)
            self._is_new = False
        picture = replace(
            picture,
            highlighted=set(slide.highlighted),
            proven_safe={*picture.proven_safe, *slide.safe},
            proven_mines={*picture.proven_mines, *slide.mines},
        )
        panels = paint_board(sheet, viewport, picture, title, cursor=cursor, side=True, rulers=True)
        self._paint_words(sheet, panels.side, slide, turned=viewport.turned)
        return panels

    def _paint_words(self, sheet: Sheet, area: Rect, slide: Slide, *, turned: bool) -> None:
        lines: list[Line] = wrap([(slide.title, STRONG)], area.width)
        if turned:
            lines += wrap([("The board is turned: x runs down.", QUIET)], area.width)
        for paragraph in slide.text.splitlines():
            lines += [[], *wrap([(paragraph, PLAIN)], area.width)]
        end = self._first_line + max(area.height - 1, 1)
        self._next_line = end if end < len(lines) else None
        shown = lines[self._first_line : end]
        for y, line in enumerate(shown, area.top):
            sheet.write(area.left, y, line, area.width)
        if does := self._what_is_next:
            y = min(area.top + len(shown) + 1, area.bottom - 1)
            sheet.button(area.left, y, Shortcut(NEXT_STEP, does).line, NEXT_STEP)

    @property
    def _what_is_next(self) -> str:
        count = len(self._slides)
        if self._next_line is not None:
            return "read on"
        if count == 1:
            return "again" if self._first_line else ""
        return f"{'next' if self._index + 1 < count else 'again'} ({self._index + 1}/{count})"
