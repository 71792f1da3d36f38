"""Paint a page's board in its frame, and lay out the header, side panel and message around it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from arena.game import DEFAULT_SEATS
from arena.terminal.board.picture import Picture, Tile
from arena.terminal.board.viewport import Viewport, Zoom
from arena.terminal.drawing import style
from arena.terminal.drawing.sheet import Rect, Sheet
from arena.terminal.drawing.style import NOTICE, PLAIN, Style
from arena.terminal.drawing.text import Line, fit, wrap

ZOOM_KEYS = {"+": 1, "=": 1, "-": -1, "_": -1}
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
    sheet: Sheet, viewport: Viewport, picture: Picture, title: str, *, cursor: bool, side: bool
) -> Panels:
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
    frame = _paint_frame(sheet, viewport, title)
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


def _paint_frame(sheet: Sheet, viewport: Viewport, title: str) -> Rect:
    frame = viewport.area.inset(-1, -1)
    places, (across, down) = viewport.places, viewport.extent
    sheet.box(frame, fit(title, frame.width - 14).rstrip() if places.top else title)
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


@lru_cache(maxsize=2048)
def _stamp(tile: Tile, zoom: Zoom, pointed_at: bool, shaded: bool) -> list[_Strip]:
    """Return a tile's characters, row by row. A tall tile has a gap to its right and below."""
    label, look = tile
    if pointed_at:
        look = Style(_CURSOR_COLOURS.get(look.paper, style.WHITE), style.NIGHT, "standout")
    if zoom.height == 1:
        return [(list(f"{label:^{zoom.width}}"), [look] * zoom.width)]

    width = zoom.width - 1
    label = f"{int(label)}%" if len(label) > 1 else label
    colour = look.ink if look.effect == "standout" else look.paper
    blank = look if look.effect == "standout" else Style(paper=colour)
    strips = [([" "] * zoom.width, [blank] * width + [PLAIN])] * (zoom.height - 2)
    strips.append((list(f"{label:^{width}} "), [look] * width + [PLAIN]))
    lip = "▀" if shaded else " "
    return [*strips, ([lip] * width + [" "], [Style(colour)] * width + [PLAIN])]
