"""The Gymnasium environment. Only `arena.gym` leads here, since it needs the `gym` extra."""

from operator import index
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from arena.game import CLOSED, BadInput, BadOption, Cell, Status
from arena.simulation.fixture import (
    Fixture,
    board_secret,
    read_first_click,
    read_rules,
    read_start,
)
from arena.simulation.picture import picture
from arena.simulation.stepping import Simulation, TimedSimulation

Observation = NDArray[np.int8]
Info = dict[str, Any]

REWARDS = ("win", "progress")
_SHOWN = (CLOSED + "012345678").encode()
_AS_NUMBERS = bytes.maketrans(_SHOWN, np.arange(-1, 9, dtype=np.int8).tobytes())
_AS_MASK = bytes.maketrans(_SHOWN, bytes([1]) + bytes(9))
_INT8 = np.dtype(np.int8)


class Environment(gymnasium.Env[Observation, SupportsIndex]):
    """Each episode is a `Simulation` with these options, and each step opens one cell.

    `reset(seed=S)` plays board 0 of that seed, and each later `reset()` plays the next board.
    Raises `ValueError` for a bad option.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        level: str = "expert",
        *,
        start: Cell | str | None = None,
        no_guess: bool = False,
        first_click: str = "zero",
        reward: str = "win",
        render_mode: str | None = None,
    ) -> None:
        if reward not in REWARDS:
            raise BadOption("`reward` is win or progress")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise BadOption("`render_mode` is ansi or rgb_array")
        self._start, self._first_click = read_start(start), read_first_click(first_click)
        self._rules = read_rules(level, self._start, no_guess=no_guess)
        self._reward, self.render_mode = reward, render_mode
        size = self._rules.level
        self._shape, self._cells = (size.height, size.width), size.height * size.width
        self._safe_cells = size.safe_cells
        self.observation_space = Box(-1, 8, self._shape, np.int8)
        self.action_space = Discrete(self._cells)

        self._seed: str | None = None
        self._board = 0
        self._game: TimedSimulation | None = None
        self._running = False
        self._idle_steps = 0
        self._to_open = 0  # The safe cells that were closed when the episode began.

    @property
    def simulation(self) -> Simulation:
        """This episode's game, for its `view` and its `record()`."""
        if self._game is None:
            raise ResetNeeded("there is no game until `reset` is called")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Begin the next board, or with `options={"board": N}` that one."""
        chosen = _read_board(options) if options else None
        super().reset(seed=seed)
        if seed is None and self._seed is not None:
            self._board += 1
        else:
            self._seed = str(self.np_random.integers(2**63) if seed is None else seed)
            self._board = 0
        if chosen is not None:
            self._board = chosen
        secret = board_secret(self._seed, self._board)
        fixture = Fixture(self._board, self._rules, secret, self._start, None, self._first_click)
        self._game = game = TimedSimulation(fixture)
        self._running, self._idle_steps, self._to_open = True, 0, self._safe_cells - game.opened
        return self._observe(game)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Open the cell `y * width + x`. One that is open already changes nothing."""
        game, number = self._game, index(action)
        if game is None or not self._running:
            raise ResetNeeded("no episode is under way: call `reset`")
        if not 0 <= number < self._cells:
            raise BadInput(f"an action is from 0 to {self._cells - 1}, not {number}")
        before = game.opened
        if self._to_open:  # Or the start cell has cleared the board, and any action ends it.
            y, x = divmod(number, self._shape[1])
            game.play([(x, y)], 0.0)
        gained, status = game.opened - before, game.status

        if self._reward == "progress" and self._to_open:
            reward = gained / self._to_open
        else:
            reward = float(status is Status.CLEARED)
        terminated = status is not Status.PLAYING
        if not gained and not terminated:
            self._idle_steps += 1
        truncated = self._idle_steps == self._cells
        self._running = not (terminated or truncated)
        observation, info = self._observe(game)
        if not self._running:
            info["is_success"] = status is Status.CLEARED
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether its cell is closed."""
        return np.array([shown == CLOSED for row in self.simulation.view.rows for shown in row])

    def render(self) -> Any:
        """The view as text or as an image, by `render_mode`."""
        if self.render_mode is None:
            return None
        rows = self.simulation.view.rows
        return picture(rows) if self.render_mode == "rgb_array" else "\n".join(rows) + "\n"

    def _observe(self, game: Simulation) -> tuple[Observation, Info]:
        shown = bytearray("".join(game.view.rows), "ascii")
        observation = np.ndarray(self._shape, _INT8, shown.translate(_AS_NUMBERS))
        # As `int8`, which is what `action_space.sample` takes.
        return observation, {"action_mask": np.frombuffer(shown.translate(_AS_MASK), _INT8)}


def _read_board(options: dict[str, Any]) -> int:
    board = options.get("board")
    if len(options) > 1 or not isinstance(board, SupportsIndex) or index(board) < 0:
        raise BadOption("the only option of `reset` is `board`, a whole number from 0")
    return index(board)
