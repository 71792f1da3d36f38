"""The Gymnasium environment for one game. Only `arena.gym` imports it, as it needs an extra."""

from operator import index
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from arena.game import CLOSED, BadInput, Status
from arena.simulation.episodes import METADATA, BoardSeries, EpisodeOptions, Info, read_board
from arena.simulation.picture import rendered
from arena.simulation.stepping import Simulation, TimedSimulation

Observation = NDArray[Any]

_AS_MASK = bytes.maketrans(f"{CLOSED}012345678".encode(), bytes([1]) + bytes(9))


class Environment(gymnasium.Env[Observation, SupportsIndex]):
    """Each episode is a `Simulation` with these options, and each step opens one cell.

    `reset(seed=S)` plays board 0 of that seed, and each later `reset()` plays the next board.
    The options are those of `EpisodeOptions`. Raises `ValueError` for a bad one.
    """

    metadata = METADATA

    def __init__(self, level: str = "expert", **options: Any) -> None:
        self._options = EpisodeOptions(level, **options)
        self.render_mode = self._options.render_mode
        self.observation_space = self._options.observation_space()
        self.action_space = self._options.action_space()

        self._series: BoardSeries | None = None
        self._game: TimedSimulation | None = None
        self._running = False
        self._idle_steps = 0  # How many of this episode's actions chose an open cell.
        self._to_open = 0  # How many safe cells were closed when the episode began.

    @property
    def simulation(self) -> Simulation:
        """This episode's game, which gives its `view` and its `record()`."""
        if self._game is None:
            raise ResetNeeded("there is no game until `reset` is called")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Begin the next board, or board N with `options={"board": N}`."""
        board = read_board(options)
        super().reset(seed=seed)
        if seed is not None:
            self._series = BoardSeries(self._options, seed)
        elif self._series is None:
            self._series = BoardSeries(self._options, self.np_random.integers(2**63))
        self._game = game = TimedSimulation(self._series.advance(board))
        self._running, self._idle_steps = True, 0
        self._to_open = self._options.level.safe_cells - game.opened
        return self._observe(game)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Open the cell `y * width + x`. Choosing a cell that is open already changes nothing."""
        game, number, options = self._game, index(action), self._options
        if game is None or not self._running:
            raise ResetNeeded("no episode is under way: call `reset`")
        if not 0 <= number < options.cells:
            raise BadInput(f"an action must be from 0 to {options.cells - 1}, not {number}")
        before = game.opened
        if self._to_open:  # Otherwise the start cell cleared the board, and any action wins.
            y, x = divmod(number, options.level.width)
            game.play([(x, y)], 0.0)
        gained, status = game.opened - before, game.status

        if options.rewards_progress and self._to_open:
            reward = gained / self._to_open
        else:
            reward = float(status is Status.CLEARED)
        terminated = status is not Status.PLAYING
        if not gained and not terminated:
            self._idle_steps += 1
        truncated = self._idle_steps == options.cells
        self._running = not (terminated or truncated)
        observation, info = self._observe(game)
        if not self._running:
            info["is_success"] = status is Status.CLEARED
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action's cell is closed."""
        return _mask(self.simulation).astype(np.bool_)

    def render(self) -> Any:
        """Return the view as text or as an image, as `render_mode` says."""
        if self.render_mode is None:
            return None
        return rendered(self.simulation.view.rows, self.render_mode)

    def _observe(self, game: Simulation) -> tuple[Observation, Info]:
        return game.view.array(one_hot=self._options.one_hot), {"action_mask": _mask(game)}


def _mask(game: Simulation) -> NDArray[np.int8]:
    """Mark the closed cells. The type is `int8` because `action_space.sample` takes no other."""
    return np.frombuffer(bytearray("".join(game.view.rows), "ascii").translate(_AS_MASK), np.int8)
