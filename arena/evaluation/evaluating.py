"""Evaluate a position by a full search if it is small enough, or else by play-outs."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING

from arena.analysis import analyze
from arena.evaluation.candidates import asked_for, shortlist
from arena.evaluation.dead import is_dead
from arena.evaluation.endgame import BUDGET, OverBudget, Search
from arena.evaluation.fifty_fifty import fifty_fifties, unbeatable_cells
from arena.evaluation.position import Position, PositionTooLarge
from arena.evaluation.result import Evaluation, Guess, Worth
from arena.game import BadInput, BadOption, Cell, View, check_first_click, kept_clear

if TYPE_CHECKING:
    from arena.evaluation.estimates import Floats

Note = Callable[[str], object]

PLAY_OUTS = 10_000
WORK = 60  # In millions of steps: about a second.
MOST_PLAY_OUTS = 10_000_000
# Each key is a limit on layouts, and its value is the search's budget up to that limit. A larger
# search gets less, since it is less likely to finish, and its time is then wasted.
SEARCH_BUDGETS = {2000: BUDGET, 10_000: BUDGET // 5}


def evaluate(
    view: View,
    cells: Cell | Iterable[Cell] | None = None,
    *,
    also: Iterable[Cell] = (),
    play_outs: int = PLAY_OUTS,
    seed: int | str = 0,
    search: bool = True,
    note: Note | None = None,
) -> Evaluation:
    """Return the chance of clearing the board after opening each of `cells`, the best first.

    By default it chooses the cells itself. Those in `also` are always added. Each cell gets at most
    `play_outs` play-outs, and a lone cell gets exactly that many. With `search` off, even a small
    endgame is played out. `note` is passed to `load_engine`. Raises `ValueError` for a position
    that is impossible, finished or too large.
    """
    _check_count("play_outs", play_outs)
    position = _playable(view)
    added = asked_for(position, also)
    asked = None if cells is None else list(dict.fromkeys(_some(position, cells) + added))
    unbeatable = unbeatable_cells(position) if position.opened else []
    worths = _searched(position, asked, added, unbeatable[:1]) if search else None
    exact = worths is not None
    if worths is None:
        load_engine(note)
        candidates = asked or list(dict.fromkeys(shortlist(position) + added))
        worths = _played_out(position, candidates, unbeatable, play_outs, seed)
    best, *others = [_guess(position, worth) for worth in worths]
    guesses = [best, *sorted(others, key=lambda guess: (guess.cost, guess.risk))]
    leaders = [guess.cell for guess in guesses if not guess.cost_interval[0]]
    return Evaluation(
        best=best.cell,
        exact=exact,
        best_is_clear=exact or len(leaders) == 1 or best.cell in unbeatable,
        leaders=leaders,
        fifty_fifties=fifty_fifties(position),
        guesses=guesses,
    )


def play_out(
    view: View, cells: Cell | Iterable[Cell], layouts: int, *, seed: int | str = 0
) -> "Floats":
    """Open each of `cells` on the same `layouts` random layouts, and let the engine play on.

    The scores have a row for each cell and a column for each layout, and are NaN where the cell is
    a mine. The mean of the others is the engine's chance of winning once the cell is survived.
    """
    from arena.evaluation.play_outs import PlayOuts

    _check_count("layouts", layouts)
    position = _playable(view)
    return PlayOuts(position, seed).scores(_some(position, cells), range(layouts))


def choose_guess(
    view: View, hunches: Mapping[Cell, float], *, work: float = WORK, seed: int | str = 0
) -> Cell:
    """Return the cell of `hunches` that is likeliest to be best, after playing them out.

    A hunch is any positive number that is about in proportion to the cell's chance of clearing the
    board. `work` is in millions of the engine's steps. If the position is too large to play out,
    the highest hunch decides.
    """
    from arena.evaluation.hunches import race
    from arena.evaluation.play_outs import PlayOuts

    if not all(0 < number < inf for number in (work, *hunches.values())):
        raise BadOption("`work` and each of `hunches` must be above zero")
    try:
        position = _playable(view)
        scores = dict(zip(_some(position, list(hunches)), hunches.values(), strict=True))
        return race(PlayOuts(position, seed), scores, work * 1e6)
    except PositionTooLarge:
        return max(hunches, key=hunches.__getitem__)


def load_engine(note: Note | None = None) -> None:
    """Load the engine now instead of at the first play-out, and compile it if it is not cached.

    If it must be compiled, `note` is called with a sentence that says so. By default that is logged
    as a warning.
    """
    from arena.engine import load

    load(note)


def _check_count(name: str, count: int) -> None:
    if not hasattr(count, "__index__") or not 1 <= count <= MOST_PLAY_OUTS:
        raise BadOption(f"`{name}` is a whole number from 1 to {MOST_PLAY_OUTS:,}")


def _playable(view: View) -> Position:
    position = Position(analyze(view))
    if position.analysis.safest is None:
        raise BadInput("the game is finished: every closed cell is a mine")
    if not position.opened:
        check_first_click(view)
    return position


def _some(position: Position, cells: Cell | Iterable[Cell]) -> list[Cell]:
    if asked := asked_for(position, cells):
        return asked
    raise BadOption("`cells` must hold at least one cell")


def _searched(
    position: Position, asked: list[Cell] | None, added: list[Cell], proven: list[Cell]
) -> list[Worth] | None:
    """Return exact values, the best first, or None if the search is over its budget.

    With no cells asked for, the `proven` and `added` cells, the best cell and the safest one must
    be finished. The others follow in order of safety, for as long as the budget lasts.
    """
    budgets = [steps for most, steps in SEARCH_BUDGETS.items() if position.layouts <= most]
    if not budgets:
        return None
    view, analysis = position.view, position.analysis
    chances: dict[Cell, float] = {}

    def value(cells: Iterable[Cell]) -> None:
        for cell in cells:
            clear = () if position.opened else kept_clear(view, cell)
            chances[cell] = search.chance_after(cell, clear)

    try:
        search = Search(position, width=None, budget=budgets[0])
        if asked:
            value(asked)
        elif not position.opened:
            value(asked_for(position, view.start or view.closed()))
        else:
            value([*proven, search.best_play().cell, *added])
            guesses = [cell for cell, _ in analysis.guesses()]
            value(guesses[:1])
            with suppress(OverBudget):
                value(guesses)
    except OverBudget:
        return None
    ranked = sorted(chances.items(), key=lambda item: (-item[1], position.risk(item[0])))
    top = ranked[0][1]
    return [Worth(cell, win, (win, win), top - win, (top - win, top - win)) for cell, win in ranked]


def _played_out(
    position: Position, cells: list[Cell], unbeatable: list[Cell], most: int, seed: int | str
) -> list[Worth]:
    from arena.evaluation.play_outs import PlayOuts, value_by_play_outs

    proven = list(filter(set(cells).__contains__, unbeatable))
    worths = value_by_play_outs(
        PlayOuts(position, seed), cells, int(most), next(iter(proven), None)
    )
    return [
        worth._replace(cost=0.0, cost_interval=(0.0, 0.0)) if worth.cell in proven else worth
        for worth in worths
    ]


def _guess(position: Position, worth: Worth) -> Guess:
    is_first = not position.opened
    return Guess(
        cell=worth.cell,
        risk=0.0 if is_first else position.risk(worth.cell),
        win=worth.win,
        win_interval=worth.win_interval,
        cost=worth.cost,
        cost_interval=worth.cost_interval,
        dead=not is_first and is_dead(position, worth.cell),
    )
