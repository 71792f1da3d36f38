"""A board's size and mine total."""

import re
from dataclasses import dataclass

from arena.game.errors import BadInput
from arena.game.view import Cell

MIN_SIDE = 4
MAX_SIDE = 200
START_AREA = 9  # The start cell and its neighbours never hold a mine.


@dataclass(frozen=True, slots=True)
class Size:
    """Any board's width, height and mine total."""

    width: int
    height: int
    mines: int

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    @property
    def density(self) -> float:
        return self.mines / (self.width * self.height)

    @property
    def safe_cells(self) -> int:
        return self.width * self.height - self.mines


@dataclass(frozen=True, slots=True)
class Level(Size):
    """A size that can be dealt."""

    def __post_init__(self) -> None:
        for side, length in ("width", self.width), ("height", self.height):
            if not MIN_SIDE <= length <= MAX_SIDE:
                raise BadInput(f"{side} must be from {MIN_SIDE} to {MAX_SIDE}, not {length}")
        most = self.width * self.height - START_AREA
        if not 1 <= self.mines <= most:
            raise BadInput(
                f"mines must be from 1 to {most} on a {self.width}x{self.height} board, "
                f"not {self.mines}"
            )

    def __str__(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"

    @property
    def name(self) -> str:
        """The level's first name in `LEVELS`, or `WxH/M` if it has none."""
        return next((name for name, level in LEVELS.items() if level == self), str(self))


LEVELS = {
    "easy": Level(9, 9, 10),
    "normal": Level(12, 20, 38),
    "hard": Level(16, 30, 99),
    "beginner": Level(9, 9, 10),
    "intermediate": Level(16, 16, 40),
    "expert": Level(30, 16, 99),
}


def parse_level(text: str) -> Level:
    """Read a level's name or `WxH/M`."""
    text = text.strip().lower()
    if text in LEVELS:
        return LEVELS[text]
    if match := re.fullmatch(r"([0-9]{1,9})x([0-9]{1,9})/([0-9]{1,9})", text):
        return Level(*map(int, match.groups()))
    raise BadInput(f"level must be one of {', '.join(LEVELS)}, or WxH/M such as 20x12/40")
