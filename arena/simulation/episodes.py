"""What the two Gymnasium environments share: their options, and which board each episode plays."""

from operator import index
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.spaces import Box, Discrete, Space

from arena.game import BadOption, Cell
from arena.simulation.fixture import (
    Fixture,
    board_secret,
    read_first_click,
    read_rules,
    read_start,
)

Info = dict[str, Any]

METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}
PLANES = 10  # A one-hot observation has a plane for closed cells, and one for each number.


class EpisodeOptions:
    """An environment's options, once checked. Raises `ValueError` for a bad one."""

    def __init__(
        self,
        level: str = "expert",
        *,
        start: Cell | str | None = None,
        no_guess: bool = False,
        first_click: str = "zero",
        reward: str = "win",
        one_hot: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if reward not in ("win", "progress"):
            raise BadOption("`reward` must be win or progress")
        if one_hot not in (True, False):
            raise BadOption("`one_hot` must be True or False")
        if render_mode not in (None, "ansi", "rgb_array"):
            raise BadOption("`render_mode` must be ansi or rgb_array")
        self.start, self.first_click = read_start(start), read_first_click(first_click)
        self.rules = read_rules(level, self.start, no_guess=no_guess)
        self.level = self.rules.level
        self.cells = self.level.width * self.level.height
        self.rewards_progress = reward == "progress"
        self.one_hot = one_hot
        self.render_mode = render_mode

    def observation_space(self) -> Box:
        shape = self.level.height, self.level.width
        if self.one_hot:
            return Box(0, 1, (PLANES, *shape), np.float32)
        return Box(-1, 8, shape, np.int8)

    def action_space(self) -> Space[Any]:
        return Discrete(self.cells)


class BoardSeries:
    """The boards that one environment plays, which are those of a tournament with its seed."""

    def __init__(self, options: EpisodeOptions, seed: SupportsIndex) -> None:
        self._options = options
        self._seed = str(index(seed))
        self._next = 0

    def advance(self, board: int | None = None) -> Fixture:
        """Return the next board, or jump to the one numbered `board` and go on from there."""
        number = self._next if board is None else board
        self._next = number + 1
        options, secret = self._options, board_secret(self._seed, number)
        return Fixture(number, options.rules, secret, options.start, None, options.first_click)


def read_board(options: dict[str, Any] | None) -> int | None:
    """Return the board number that the options of `reset` ask for, if they ask for one."""
    if not options:
        return None
    board = options.get("board")
    if len(options) > 1 or not isinstance(board, SupportsIndex) or index(board) < 0:
        raise BadOption("the only option of `reset` is `board`, a whole number from 0")
    return index(board)
