"""Paint a page's board in its frame, and lay out the header, side panel and message around it."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from arena.game import DEFAULT_SEATS
from arena.terminal.board.picture import Picture, Tile
from arena.terminal.board.viewport import Viewport, Zoom
from arena.terminal.drawing import style
from arena.terminal.drawing.sheet import Rect, Sheet
from arena.terminal.drawing.style import NOTICE, PLAIN, QUIET, Style
from arena.terminal.drawing.text import Line, fit, wrap

_SIDE_WIDTHS = 17, 34  # The least leaves `expert` its 62 columns of 80.
_HEADER_WIDTH = 38
_Strip = tuple[list[str], list[Style]]
# Where a percentage fills its cell, small digits set it apart from the clues. They are raised in
# every other column, which also sets it apart from the next percentage.
_SMALL_DIGITS = [str.maketrans("0123456789", digits) for digits in ("⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉")]
_CURSOR_COLOURS = {style.GOLD: style.GOLD, style.FOREST: style.MINT, style.BLOOD: style.SALMON}


class Panels(NamedTuple):
    """The places around a board."""

    header: Rect
    side: Rect
    message: Rect


def paint_board(
    sheet: Sheet,
    viewport: Viewport,
    picture: Picture,
    title: str,
    *,
    cursor: bool,
    side: bool,
    rulers: bool = False,
) -> Panels:
    """Paint the board, and return the places for the rest.

    `rulers` number its rows and columns, at the cost of a narrower side panel.
    """
    width, height = sheet.area.width, sheet.area.height
    reserved = min(_SIDE_WIDTHS[0], width // 3) + 1 if side else 0
    # A plain terminal may lack small digits, so there percentages need a space between them.
    narrowest = 1 if picture.odds is None else 2 if sheet.shaded else 3
    space = Rect(1, 2, width - 2 - reserved, height - 6)
    viewport.fit(space, narrowest)
    gutter = len(str(viewport.extent[1] - 1)) if rulers else 0
    spare = width - gutter - viewport.area.width - 3
    side_width = min(spare, _SIDE_WIDTHS[1]) if side else 0
    if side:
        left = (spare - side_width) // 2 + gutter + 1
        viewport.area = viewport.area._replace(left=left)
    frame = _paint_frame(sheet, viewport, title, rulers=rulers)
    _paint_grid(sheet, viewport, picture, cursor=cursor)

    # Beside a low board the panel still needs a line for each racer.
    band = space.centred(width, max(frame.height, min(DEFAULT_SEATS + 1, height - 4) * side))
    header_width = min(max(frame.width, _HEADER_WIDTH), width)
    header_left = max(frame.left + (frame.width - header_width) // 2, 0)
    return Panels(
        header=Rect(header_left, band.top - 1, header_width, 1),
        side=Rect(frame.right + 1, band.top, side_width, band.height),
        message=Rect(0, band.bottom, width, max(height - 1 - band.bottom, 2)),
    )


def paint_message(sheet: Sheet, area: Rect, lines: Sequence[Line]) -> None:
    folded = [part for line in lines for part in wrap(line, area.width)]
    for y, line in enumerate(folded[: area.height], area.top):
        sheet.centre(area, y, line)


def _paint_grid(sheet: Sheet, viewport: Viewport, picture: Picture, *, cursor: bool) -> None:
    places, zoom = viewport.places, viewport.zoom
    y = viewport.area.top
    for row in range(places.top, places.bottom):
        stamps = []
        for column in range(places.left, places.right):
            cell = viewport.turn((column, row))
            pointed_at = cursor and cell == viewport.cursor
            tile = picture.tile(cell)
            if zoom.width == 2 and len(tile.label) == 2:
                tile = tile._replace(label=tile.label.translate(_SMALL_DIGITS[column % 2]))
            stamps.append(_stamp(tile, zoom, pointed_at, sheet.shaded))
        for strips in zip(*stamps, strict=True):
            chars = [char for strip in strips for char in strip[0]]
            sheet.paste(viewport.area.left, y, chars, [s for strip in strips for s in strip[1]])
            y += 1


def _paint_frame(sheet: Sheet, viewport: Viewport, title: str, *, rulers: bool) -> Rect:
    frame = viewport.area.inset(-1, -1)
    places, (across, down) = viewport.places, viewport.extent
    sheet.box(frame, fit(title, frame.width - 14).rstrip() if places.top else title)
    if rulers:
        _paint_rulers(sheet, viewport)
    if places.top:
        sheet.put(frame.right - 10, frame.top, " ▲ more ", NOTICE)
    if places.bottom < down:
        sheet.put(frame.right - 10, frame.bottom - 1, " ▼ more ", NOTICE)
    middle = frame.top + frame.height // 2
    for y in range(max(middle - 1, frame.top + 1), min(middle + 2, frame.bottom - 1)):
        if places.left:
            sheet.put(frame.left, y, "◀", NOTICE)
        if places.right < across:
            sheet.put(frame.right - 1, y, "▶", NOTICE)
    return frame


def _paint_rulers(sheet: Sheet, viewport: Viewport) -> None:
    """Number the rows to the left of the frame, and the columns along its bottom."""
    area, places, zoom = viewport.area, viewport.places, viewport.zoom
    for row in range(places.top, places.bottom):
        y = area.top + (row - places.top) * zoom.height + (zoom.height - 1) // 2
        sheet.put(area.left - 1 - len(str(row)), y, str(row), QUIET)
    stride = ceil((len(str(places.right - 1)) + 1) / zoom.width)
    for column in range(places.left, places.right):
        x = area.left + (column - places.left) * zoom.width + (zoom.width - 1) // 2
        if column % stride == 0 and x + len(str(column)) <= area.right:
            sheet.put(x, area.bottom, str(column), QUIET)


@lru_cache(maxsize=2048)
def _stamp(tile: Tile, zoom: Zoom, pointed_at: bool, shaded: bool) -> list[_Strip]:
    """Return a tile's characters, row by row. A tall tile has a gap to its right and below."""
    label, look, highlighted = tile
    if pointed_at:
        look = Style(_CURSOR_COLOURS.get(look.paper, style.WHITE), style.NIGHT, "standout")
    width = zoom.width if zoom.height == 1 else zoom.width - 1
    if zoom.height > 1 and len(label) > 1:
        label = f"{int(label)}%"
    if highlighted:
        label = _bracketed(label, width)
    if zoom.height == 1:
        return [(list(f"{label:^{zoom.width}}"), [look] * zoom.width)]

    colour = look.ink if look.effect == "standout" else look.paper
    blank = look if look.effect == "standout" else Style(paper=colour)
    strips = [([" "] * zoom.width, [blank] * width + [PLAIN])] * (zoom.height - 2)
    strips.append((list(f"{label:^{width}} "), [look] * width + [PLAIN]))
    lip = "▀" if shaded else " "
    return [*strips, ([lip] * width + [" "], [Style(colour)] * width + [PLAIN])]


def _bracketed(label: str, width: int) -> str:
    """Set a label apart without colour, as far as there is room."""
    room = width - len(label)
    return f"[{label}]" if room > 1 else f"{label}<" if room else label
