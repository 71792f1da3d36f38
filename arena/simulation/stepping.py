"""The one game loop: a view, a move, and the next view."""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Self

from msgspec import structs

from arena.analysis import Analysis, analyze
from arena.game import (
    CLOSED,
    FLAGGED,
    BadInput,
    BadOption,
    Cell,
    Move,
    NotCells,
    Record,
    Revealed,
    Size,
    Status,
    View,
    as_cells,
    bot_seed,
    check_first_click,
    kept_clear,
)
from arena.referee import Board, Layout, Race, commitment
from arena.simulation.fixture import (
    BOT_STARTS,
    Fixture,
    board_secret,
    read_first_click,
    read_rules,
    read_seed,
    read_start,
)


class Simulation:
    """One game with no server, on the same board that a tournament would number `board`.

    The options are a tournament's. The start cell is open, unless `start` is "bot": then the mines
    are laid around the first cell that is opened. Raises `ValueError` for a bad option.
    """

    def __init__(
        self,
        level: str = "expert",
        *,
        seed: str | int | None = None,
        board: int = 0,
        start: Cell | str | None = None,
        no_guess: bool = False,
        first_click: str = "zero",
    ) -> None:
        if not hasattr(board, "__index__") or board < 0:
            raise BadOption("`board` is a whole number, from 0")
        first, rule = read_start(start), read_first_click(first_click)
        rules = read_rules(level, first, no_guess=no_guess)
        secret = board_secret(read_seed(seed), board)
        self._begin(Fixture(int(board), rules, secret, first, first_click=rule))

    @staticmethod
    def from_view(view: View, rng: Random) -> "Simulation":
        """Return a game that goes on from `view`, on a layout drawn uniformly among those that fit.

        With no open cell, the mines keep to `view.first_click`: they are laid around the view's
        start cell or, if it has none, around the first cell that is opened. Raises `ValueError` if
        no layout fits, or if the position is too large to count.
        """
        analysis = _analysis(tuple(view.rows), view.mines)
        if any(FLAGGED in row for row in view.rows):
            view = replace(view, rows=tuple(row.replace(FLAGGED, CLOSED) for row in view.rows))
        game = Simulation.__new__(Simulation)
        game._initialize(view, Board(Size(view.width, view.height, view.mines)), None)
        if any(row.strip(CLOSED) for row in view.rows):
            game._lay(analysis.sample(rng))
            game._board.show(view.rows)
        else:
            check_first_click(view)
            game._seed_to_lay = rng.getrandbits(128)
            if view.start:
                game._lay_around(view.start)
        return game

    @property
    def view(self) -> View:
        """What a bot is shown for its next move."""
        return self._view

    @property
    def status(self) -> Status:
        """`playing`, and then `cleared`, `exploded` or `resigned`."""
        return self._board.status

    @property
    def mines(self) -> list[Cell]:
        """Where the mines are, in reading order. There are none until they have been laid."""
        return list(self._mines)

    def open(self, cells: Cell | Iterable[Cell]) -> Status:
        """Make a move as a bot does, and return the status.

        One cell or several are opened in order, up to the first mine, and none at all resigns. A
        cell that is open already changes nothing. For a cell off the board, or a move after the
        end, it raises `ValueError` and changes nothing.
        """
        board = self._board
        if board.status is not Status.PLAYING:
            raise BadInput(f"the game is over: the board is {board.status}")
        try:
            move = as_cells(cells)
        except NotCells as error:
            raise BadInput(f"the move is {error}") from None
        for x, y in move:
            if (x, y) not in board.level:
                raise BadInput(
                    f"({x}, {y}) is off the {board.level.width}x{board.level.height} board"
                )
        self._play(move, 0.0)
        return board.status

    def copy(self) -> Self:
        """Return an independent game in the same state, with the same mines."""
        twin = copy(self)
        twin._board, twin._moves = self._board.copy(), self._moves.copy()
        return twin

    def record(self) -> Record:
        """Return the game's record so far. Raises `ValueError` if the game began from a view."""
        return self._record("bot")

    def _begin(self, fixture: Fixture) -> None:
        level, seed = fixture.rules.level, bot_seed(commitment(fixture.secret))
        rows = (CLOSED * level.width,) * level.height
        blank = View(rows, level.mines, seed=seed, first_click=fixture.first_click.value)
        self._initialize(blank, Board(level), fixture)
        if fixture.start != BOT_STARTS:
            start = self._deal(fixture, fixture.start)
            self._show(self._board.open([start]).revealed, turn=1)

    def _initialize(self, view: View, board: Board, fixture: Fixture | None) -> None:
        self._view = view
        self._board = board
        self._fixture = fixture
        self._start = view.start
        self._mines: Iterable[Cell] = ()
        self._seed_to_lay: int | None = None  # Set until a blank view's mines have been laid.
        self._moves: list[tuple[float, list[Cell]]] = []

    def _deal(self, fixture: Fixture, start: Cell | None) -> Cell:
        layout = fixture.layout(start)
        self._start = layout.start
        self._lay(layout.mines)
        return layout.start

    def _lay_around(self, first: Cell) -> None:
        view, rng = self._view, Random(self._seed_to_lay)
        clear = kept_clear(view, first)
        allowed = [cell for cell in view.closed() if cell not in clear]
        self._lay(sorted(rng.sample(allowed, view.mines), key=lambda cell: cell[::-1]))
        self._start, self._seed_to_lay = first, None

    def _lay(self, mines: Iterable[Cell]) -> None:
        self._mines = mines
        self._board.lay(mines)

    def _play(self, cells: list[Cell], seconds: float) -> None:
        if not cells:
            self._board.status = Status.RESIGNED
            self._moves.append((seconds, []))
            return
        if self._fixture and not self._mines:
            self._deal(self._fixture, cells[0])
        elif self._seed_to_lay is not None:
            self._lay_around(cells[0])
        played, revealed = self._open(cells)
        if played:
            self._moves.append((seconds, played))
            self._show(revealed, self._view.turn + 1)

    def _open(self, cells: list[Cell]) -> tuple[list[Cell], list[Revealed]]:
        return self._board.open(cells)

    def _show(self, opened: list[Revealed], turn: int) -> None:
        last, rows = self._view, tuple(self._board.rows())
        self._view = View(
            rows,
            last.mines,
            start=self._start,
            seed=last.seed,
            turn=turn,
            opened=tuple(opened),
            first_click=last.first_click,
        )

    def _record(self, name: str) -> Record:
        """Replay the moves in a race, so that the record is the one that a server would write."""
        fixture = self._fixture
        if fixture is None:
            raise BadInput("a game that began from a view has no record")
        if self._start is None:  # The bot has not chosen its first cell.
            layout = fixture.layout(None)
        else:
            layout = Layout(fixture.rules.level, self._start, tuple(self._mines))
        secret = b"" if fixture.mines else fixture.secret
        race = Race(fixture.number, fixture.rules, secret, [name], layout)
        race.begin()
        for seconds, cells in self._moves:
            race.replay(Move(name, seconds, cells))
        race.stop()
        chosen = fixture.start is not None and self._start is not None
        record = race.record("tournament", start_chosen=chosen)
        return structs.replace(record, first_click=fixture.first_click)


class TimedSimulation(Simulation):
    """A tournament's `Simulation`, which plays any fixture and records the time of each move."""

    def __init__(self, fixture: Fixture) -> None:
        self._begin(fixture)

    @property
    def opened(self) -> int:
        """How many safe cells are open."""
        return self._board.opened

    @property
    def cells(self) -> list[Cell]:
        """The cells that the moves opened, in order, without those that a flood opened."""
        return [cell for _, cells in self._moves for cell in cells]

    def play(self, cells: list[Cell], seconds: float) -> None:
        """Make a move like `open`, but without checking it, and record its time as `seconds`."""
        self._play(cells, seconds)

    def record_as(self, name: str) -> Record:
        return self._record(name)


@lru_cache(maxsize=4)
def _analysis(rows: tuple[str, ...], mines: int) -> Analysis:
    """Analyse a view once, however many games a Monte Carlo bot starts from it."""
    return analyze(View(rows, mines))
