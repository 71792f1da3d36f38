"""The Gymnasium environment for many games at once. Only `arena.gym` imports it."""

from collections.abc import Sequence
from operator import index
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from arena.game import BadInput, BadOption, Cell, View
from arena.simulation.board_batch import CLOSED_NUMBER, BoardBatch, Indices
from arena.simulation.episodes import (
    METADATA,
    PLANES,
    BoardSeries,
    EpisodeOptions,
    Info,
    read_board,
)
from arena.simulation.fixture import BOT_STARTS, Fixture
from arena.simulation.picture import rendered

Observations = NDArray[Any]
Flags = NDArray[np.bool_]
Seeds = SupportsIndex | Sequence[SupportsIndex | None] | None

_PLANE_NUMBERS = CLOSED_NUMBER + np.arange(PLANES, dtype=np.int8).reshape(-1, 1, 1)


class MinesweeperVectorEnv(VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """Step `num_envs` games at once, on arrays.

    The options, episodes, masks and rewards are those of Gymnasium's `SyncVectorEnv` over
    "arena.gym:Minesweeper-v0", under each `autoreset_mode`. Raises `ValueError` for a bad option.
    """

    def __init__(
        self,
        num_envs: int,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        if not _is_whole(num_envs) or num_envs < 1:
            raise BadOption("`num_envs` must be a whole number from 1")
        try:
            self.autoreset_mode = AutoresetMode(autoreset_mode)
        except ValueError:
            raise BadOption("`autoreset_mode` must be NextStep, SameStep or Disabled") from None
        self._options = EpisodeOptions(**options)
        self.num_envs = count = index(num_envs)
        self.metadata = METADATA | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = self._options.render_mode
        self.single_observation_space = self._options.observation_space()
        self.single_action_space = self._options.action_space()
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

        self._boards = BoardBatch(count, self._options.level)
        self._series: dict[int, BoardSeries] = {}
        self._undealt: dict[int, Fixture] = {}  # These games wait for the agent's first cell.
        self._ended = np.zeros(count, np.bool_)
        self._idle_steps = np.zeros(count, np.intp)  # How many actions chose an open cell.
        self._to_open = np.zeros(count, np.intp)  # How many safe cells were closed at the reset.

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Info]:
        """Begin each game's next board, or board N with `options={"board": N}`.

        Game `i` gets the seed `seed + i`, or its own from a list. `options={"reset_mask": flags}`
        resets only the games whose flag is true.
        """
        seeds, rest = self._read_seeds(seed), dict(options or {})
        games = self._read_reset_mask(rest.pop("reset_mask", None))
        board = read_board(rest)
        super().reset(seed=seeds[0])
        for game in games.tolist():
            if (own := seeds[game]) is not None:
                self._series[game] = BoardSeries(self._options, own)
            elif game not in self._series:
                self._series[game] = BoardSeries(self._options, self.np_random.integers(2**63))
        self._begin(games, board)
        observations, info = self._observe()
        return observations, _only(info, np.isin(np.arange(self.num_envs), games))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float64], Flags, Flags, Info]:
        """Open the cell `y * width + x` in each game. A bad action changes none of the games."""
        self._require_reset()
        cells = self._read_actions(actions)
        playing, ended = ~self._ended, np.flatnonzero(self._ended)
        if ended.size and self.autoreset_mode is AutoresetMode.DISABLED:
            raise ResetNeeded(f"game {ended[0]} has ended: call `reset` with a `reset_mask`")
        before = self._boards.opened.copy()
        # If the start cell cleared a board, there is nothing to open, and any action wins.
        exploded = self._open(np.flatnonzero(playing & (self._to_open > 0)), cells)
        gained = self._boards.opened - before
        cleared = playing & (self._boards.opened == self._options.level.safe_cells)

        rewards = cleared.astype(np.float64)
        if self._options.rewards_progress:
            np.divide(gained, self._to_open, out=rewards, where=self._to_open > 0)
        terminated = cleared.copy()
        terminated[exploded] = True
        self._idle_steps += (gained == 0) & ~terminated
        truncated = playing & (self._idle_steps == self._options.cells)

        self._begin(ended)
        self._ended = terminated | truncated
        observations, info = self._observe()
        if self._ended.any():
            info |= {"is_success": cleared, "_is_success": self._ended.copy()}
            if self.autoreset_mode is AutoresetMode.SAME_STEP:
                observations, info = self._restart(observations, info)
        return observations, rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        """Return whether each action's cell is closed, with a row for each game."""
        self._require_reset()
        return np.equal(self._boards.numbers(), CLOSED_NUMBER).reshape(self.num_envs, -1)

    def render(self) -> Any:
        """Return each game's view as text or as an image, as `render_mode` says."""
        if self.render_mode is None:
            return None
        self._require_reset()
        mines = self._options.level.mines
        views = (View.from_array(numbers, mines) for numbers in self._boards.numbers())
        return tuple(rendered(view.rows, self.render_mode) for view in views)

    def _begin(self, games: Indices, board: int | None = None) -> None:
        """Start a new episode in each of these games."""
        fixtures = {game: self._series[game].advance(board) for game in games.tolist()}
        self._boards.close(games)
        if (start := self._options.start) == BOT_STARTS:
            self._undealt |= fixtures
        elif fixtures:
            layouts = [fixture.layout(start) for fixture in fixtures.values()]
            self._boards.lay(games, [layout.mines for layout in layouts])
            x, y = np.array([layout.start for layout in layouts]).T
            self._boards.open(games, y * self._options.level.width + x)
        self._ended[games], self._idle_steps[games] = False, 0
        self._to_open[games] = self._options.level.safe_cells - self._boards.opened[games]

    def _restart(self, last: Observations, last_info: Info) -> tuple[Observations, Info]:
        """Begin anew the games that have just ended, and put how they ended into the info."""
        ended, final = self._ended.copy(), np.full(self.num_envs, None)
        games = np.flatnonzero(ended)
        for game in games:
            final[game] = last[game]
        self._begin(games)
        observations, info = self._observe()
        info |= {"final_obs": final, "_final_obs": ended}
        info |= {"final_info": _only(last_info, ended), "_final_info": ended.copy()}
        return observations, info

    def _open(self, games: Indices, cells: Indices) -> Indices:
        """Make these games' moves, and return the games that hit a mine."""
        if self._undealt:
            undealt = np.array(list(self._undealt))
            y, x = np.divmod(cells[undealt], self._options.level.width)
            starts: list[Cell] = list(zip(x.tolist(), y.tolist(), strict=True))
            layouts = map(Fixture.layout, self._undealt.values(), starts)
            self._boards.lay(undealt, [layout.mines for layout in layouts])
            self._undealt.clear()
        return self._boards.open(games, cells[games])

    def _observe(self) -> tuple[Observations, Info]:
        numbers = self._boards.numbers()
        masks = (numbers == CLOSED_NUMBER).reshape(self.num_envs, -1).view(np.int8)
        # In a vector environment's info, `_key` says which of the games have a value for `key`.
        info = {"action_mask": masks, "_action_mask": np.ones(self.num_envs, np.bool_)}
        if self._options.one_hot:
            return (numbers[:, None] == _PLANE_NUMBERS).astype(np.float32), info
        return numbers, info

    def _require_reset(self) -> None:
        if len(self._series) < self.num_envs:
            raise ResetNeeded("the games have not begun: call `reset`")

    def _read_actions(self, actions: ArrayLike) -> Indices:
        cells = np.asarray(actions)
        if cells.shape != (self.num_envs,) or cells.dtype.kind not in "iu":
            raise BadInput(
                f"the actions must be integers of shape ({self.num_envs},), "
                f"not {cells.dtype} of shape {cells.shape}"
            )
        is_off_board = ~self._ended & ((cells < 0) | (cells >= self._options.cells))
        if is_off_board.any():
            game = is_off_board.argmax()
            raise BadInput(
                f"an action must be from 0 to {self._options.cells - 1}, "
                f"but game {game} was given {cells[game]}"
            )
        return cells.astype(np.intp)

    def _read_seeds(self, seed: Any) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        seeds = range(seed, index(seed) + self.num_envs) if _is_whole(seed) else seed
        if np.shape(seeds) != (self.num_envs,) or not all(s is None or _is_whole(s) for s in seeds):
            raise BadOption(
                f"`seed` must be a whole number from 0, or a list of {self.num_envs} of them"
            )
        return [None if own is None else index(own) for own in seeds]

    def _read_reset_mask(self, mask: ArrayLike | None) -> Indices:
        if mask is None:
            return np.arange(self.num_envs)
        self._require_reset()
        flags = np.asarray(mask)
        if flags.shape != (self.num_envs,) or flags.dtype != np.bool_:
            raise BadOption(f"`reset_mask` must be {self.num_envs} booleans, one for each game")
        return np.flatnonzero(flags)


def _only(info: Info, games: Flags) -> Info:
    """Return `info` with the masks of only these games. Gymnasium leaves the others as zeros."""
    masks = info["action_mask"] * games[:, None]
    return info | {"action_mask": masks, "_action_mask": games.copy()}


def _is_whole(number: object) -> bool:
    return isinstance(number, int | np.integer) and int(number) >= 0
