"""One frame: a grid of styled characters, and what a click on each part of it means."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from arena.terminal.drawing.style import FAINT, PLAIN, STRONG, Style
from arena.terminal.drawing.text import Line, columns, fit, width_of


class Rect(NamedTuple):
    """An area of the screen, in characters."""

    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def holds(self, x: int, y: int) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def inset(self, across: int, down: int) -> "Rect":
        left, top, width, height = self
        return Rect(left + across, top + down, width - 2 * across, height - 2 * down)

    def centred(self, width: int, height: int) -> "Rect":
        left, top = self.left + (self.width - width) // 2, self.top + (self.height - height) // 2
        return Rect(left, top, width, height)


class Sheet:
    """A grid to paint on. Whatever falls off an edge is dropped, so painters need not check."""

    def __init__(self, width: int, height: int, *, shaded: bool = True, now: float = 0) -> None:
        self.area = Rect(0, 0, width, height)
        self.shaded = shaded  # Whether the terminal has Unicode and shades of grey.
        self.now = now
        self.chars = [[" "] * width for _ in range(height)]
        self.styles = [[PLAIN] * width for _ in range(height)]
        self.targets: list[tuple[Rect, str]] = []  # A click there is that key.
        self.stale_at = inf

    def put(self, x: int, y: int, text: str, style: Style = PLAIN) -> int:
        """Write `text`, and return the column after it."""
        chars = columns(text)
        self.paste(x, y, chars, [style] * len(chars))
        return x + len(chars)

    def paste(self, x: int, y: int, chars: Sequence[str], styles: Sequence[Style]) -> None:
        left, right = max(x, 0), min(x + len(chars), self.area.width)
        if not 0 <= y < self.area.height or left >= right:
            return
        row = self.chars[y]
        # Half of a wide character cannot be shown, whether it is covered or cut off.
        if not row[left]:
            row[left - 1] = " "
        if right < len(row) and not row[right]:
            row[right] = " "
        row[left:right] = chars[left - x : right - x]
        self.styles[y][left:right] = styles[left - x : right - x]
        row[left] = row[left] or " "
        if right - x < len(chars) and not chars[right - x]:
            row[right - 1] = " "

    def write(self, x: int, y: int, line: Line, width: int) -> None:
        """Write no more than `width` columns of `line`."""
        end = x + width
        for text, style in line:
            x = self.put(x, y, fit(text, min(len(columns(text)), end - x)), style)

    def centre(self, within: Rect, y: int, line: Line) -> None:
        self.write(within.left + max(within.width - width_of(line), 0) // 2, y, line, within.width)

    def button(self, x: int, y: int, line: Line, key: str) -> int:
        """Write something that presses `key` when clicked, and return the column after it."""
        width = width_of(line)
        self.write(x, y, line, width)
        self.targets.append((Rect(x, y, width, 1), key))
        return x + width

    def box(self, rect: Rect, title: str = "") -> None:
        inside = rect.width - 2
        self.put(rect.left, rect.top, f"╭{'─' * inside}╮", FAINT)
        for y in range(rect.top + 1, rect.bottom - 1):
            self.put(rect.left, y, f"│{' ' * inside}│", FAINT)
        self.put(rect.left, rect.bottom - 1, f"╰{'─' * inside}╯", FAINT)
        if title:
            self.write(rect.left + 2, rect.top, [(f" {title} ", STRONG)], inside - 2)

    def repaint_in(self, seconds: float) -> None:
        """Ask for another frame after `seconds`, for something that changes with time alone."""
        self.stale_at = min(self.stale_at, self.now + seconds)

    def key_at(self, x: int, y: int) -> str | None:
        return next((key for rect, key in self.targets if rect.holds(x, y)), None)
