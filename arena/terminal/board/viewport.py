"""Which part of a board is in view, how large, which way up, and where the cursor is."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.game import Cell
from arena.terminal.drawing.sheet import Rect

_MARGIN = 2  # The cells kept in view beyond a moving cursor.


class Zoom(NamedTuple):
    """The characters that a cell takes."""

    width: int
    height: int


ZOOMS = Zoom(1, 1), Zoom(2, 1), Zoom(3, 1), Zoom(4, 2), Zoom(6, 3)
_SQUARE = ZOOMS[1]  # The smallest that is chosen unasked.


class Viewport:
    """The part of a board that is in view.

    A place is a cell's column and row on the screen. They are swapped if the board is turned.
    """

    def __init__(self, width: int, height: int, cursor: Cell) -> None:
        self.cursor = cursor
        self.zoom = _SQUARE
        self.turned = False
        self.area = Rect(0, 0, 0, 0)  # In characters.
        self.places = Rect(0, 0, width, height)  # Those in view.
        self._size = width, height
        self._wanted: Zoom | None = None
        self._zooms = list(ZOOMS)
        self._sought: Sequence[Cell] = ()

    @property
    def extent(self) -> tuple[int, int]:
        """The whole board, in places."""
        return self.turn(self._size)

    def turn(self, pair: tuple[int, int]) -> tuple[int, int]:
        """Convert a cell to its place on the screen, or the other way round."""
        return (pair[1], pair[0]) if self.turned else pair

    def fit(self, space: Rect, narrowest: int = 1) -> None:
        """Lay the board out in `space`, with cells of at least `narrowest` characters."""
        width, height = self._size
        upright, sideways = _in_view(width, height, space), _in_view(height, width, space)
        self.turned = sideways == width * height > upright
        across, down = self.extent
        self._zooms = [zoom for zoom in ZOOMS if zoom.width >= narrowest]
        fitting = [
            zoom
            for zoom in ZOOMS
            if across * zoom.width <= space.width and down * zoom.height <= space.height
        ]
        self.zoom = max(self._wanted or max([_SQUARE, *fitting]), self._zooms[0])
        across = min(across, max(space.width // self.zoom.width, 1))
        down = min(down, max(space.height // self.zoom.height, 1))
        self.area = space.centred(across * self.zoom.width, down * self.zoom.height)
        if (across, down) != self.places[2:]:
            x, y = self.turn(self.cursor)
            self.places = Rect(x - across // 2, y - down // 2, across, down)
        self._follow(0)
        self._scroll_to([self.turn(cell) for cell in self._sought])
        self._sought = ()

    def bring_into_view(self, cells: Sequence[Cell]) -> None:
        """Have the next `fit` scroll to `cells`. If they do not all fit, the last ones win."""
        self._sought = cells

    def change_zoom(self, step: int) -> None:
        index = _clamp(self._zooms.index(self.zoom) + step, 0, len(self._zooms) - 1)
        self.zoom = self._wanted = self._zooms[index]

    def move(self, right: int, down: int) -> None:
        (x, y), (width, height) = self.turn(self.cursor), self.extent
        self.go_to(self.turn((_clamp(x + right, 0, width - 1), _clamp(y + down, 0, height - 1))))

    def go_to(self, cell: Cell) -> None:
        self.cursor = cell
        self._follow(_MARGIN)

    def scroll(self, right: int, down: int) -> None:
        """Scroll, pushing the cursor along so that a key never acts out of sight."""
        self._start_at(self.places.left + right, self.places.top + down)
        (x, y), seen = self.turn(self.cursor), self.places
        place = _clamp(x, seen.left, seen.right - 1), _clamp(y, seen.top, seen.bottom - 1)
        self.cursor = self.turn(place)

    def cell_at(self, x: int, y: int) -> Cell | None:
        if not self.area.holds(x, y):
            return None
        column = self.places.left + (x - self.area.left) // self.zoom.width
        return self.turn((column, self.places.top + (y - self.area.top) // self.zoom.height))

    def _scroll_to(self, places: Sequence[tuple[int, int]]) -> None:
        for x, y in places:
            left, top, width, height = self.places
            if not self.places.holds(x, y):
                self.scroll(x - width // 2 - left, y - height // 2 - top)

    def _follow(self, margin: int) -> None:
        (x, y), (left, top, width, height) = self.turn(self.cursor), self.places
        across, down = min(margin, (width - 1) // 2), min(margin, (height - 1) // 2)
        self._start_at(
            _clamp(left, x + across + 1 - width, x - across),
            _clamp(top, y + down + 1 - height, y - down),
        )

    def _start_at(self, left: int, top: int) -> None:
        (across, down), (_, _, width, height) = self.extent, self.places
        left, top = _clamp(left, 0, across - width), _clamp(top, 0, down - height)
        self.places = Rect(left, top, width, height)


def _in_view(width: int, height: int, space: Rect) -> int:
    return min(width, space.width // _SQUARE.width) * min(height, space.height // _SQUARE.height)


def _clamp(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))
