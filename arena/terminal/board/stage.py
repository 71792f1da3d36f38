"""The layout of any page with a board: header, board, side panel and message."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.game import DEFAULT_SEATS
from arena.terminal.board.grid import paint_frame, paint_grid
from arena.terminal.board.picture import Picture
from arena.terminal.board.viewport import Viewport
from arena.terminal.drawing.sheet import Rect, Sheet
from arena.terminal.drawing.text import Line, wrap

ZOOM_KEYS = {"+": 1, "=": 1, "-": -1, "_": -1}
_SIDE_WIDTHS = 17, 34  # The least leaves `expert` its 62 columns of 80.
_HEADER_WIDTH = 38


class Stage(NamedTuple):
    """The places around a board."""

    header: Rect
    side: Rect
    message: Rect


def paint_stage(
    sheet: Sheet, viewport: Viewport, picture: Picture, title: str, *, cursor: bool, side: bool
) -> Stage:
    """Paint the board, and return the places for the rest."""
    width, height = sheet.area.width, sheet.area.height
    reserved = min(_SIDE_WIDTHS[0], width // 3) + 1 if side else 0
    # A plain terminal may lack small digits, so there percentages need a space between them.
    narrowest = 1 if picture.odds is None else 2 if sheet.shaded else 3
    space = Rect(1, 2, width - 2 - reserved, height - 6)
    viewport.fit(space, narrowest)
    side_width = min(width - viewport.area.width - 3, _SIDE_WIDTHS[1]) if side else 0
    if side:
        left = (width - viewport.area.width - 3 - side_width) // 2 + 1
        viewport.area = viewport.area._replace(left=left)
    frame = paint_frame(sheet, viewport, title)
    paint_grid(sheet, viewport, picture, cursor=cursor)

    # Beside a low board the panel still needs a line for each racer.
    band = space.centred(width, max(frame.height, min(DEFAULT_SEATS + 1, height - 4) * side))
    header_width = min(max(frame.width, _HEADER_WIDTH), width)
    header_left = max(frame.left + (frame.width - header_width) // 2, 0)
    return Stage(
        header=Rect(header_left, band.top - 1, header_width, 1),
        side=Rect(frame.right + 1, band.top, side_width, band.height),
        message=Rect(0, band.bottom, width, max(height - 1 - band.bottom, 2)),
    )


def paint_message(sheet: Sheet, area: Rect, lines: Sequence[Line]) -> None:
    folded = [part for line in lines for part in wrap(line, area.width)]
    for y, line in enumerate(folded[: area.height], area.top):
        sheet.centre(area, y, line)
