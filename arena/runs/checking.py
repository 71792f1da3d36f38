"""Try one bot on a few boards or positions, to find the first thing that is wrong with it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from msgspec import structs

from arena.analysis import analyze
from arena.evaluation import PLAY_OUTS, MoveCost, move_cost
from arena.game import (
    CLOSED,
    FLAGGED,
    BadInput,
    BadOption,
    Cell,
    FirstClick,
    Label,
    Step,
    View,
    bot_seed,
)
from arena.players import (
    BotKind,
    BotSpec,
    Player,
    ask,
    launched,
    launched_here,
    prepare,
)
from arena.replay import judge
from arena.runs.game import Game, next_turn, play_game
from arena.runs.options import RunOptions, read_options
from arena.runs.plan import Plan, RunKind
from arena.runs.planning import plan_boards
from arena.runs.progress import read_progress
from arena.simulation import BOT_STARTS, read_first_click, read_start

CHECK_BOARDS = 5


class CheckOptions(RunOptions, kw_only=True, frozen=True):
    """The options of `check`, each named as its flag is."""

    board: int | None = None  # The only one to play.
    in_process: bool = False  # Whether to run a Python bot here, for a debugger.
    random_state: int | None = None  # Every view's `seed`, in place of the board's own.
    play_outs: int | None = None


class BotCheck:
    """A started bot, and the last `view` that it was sent."""

    view: View | None = None

    def __init__(self, bot: BotSpec, player: Player, plan: Plan, options: CheckOptions) -> None:
        self.name, self.is_python = bot.name, bot.code.is_python
        self.start, self.stop = player.start, player.stop
        self._player = player
        self._plan = plan
        self._options = options

    def move(self, view: View) -> list[Cell]:
        state = self._options.random_state
        self.view = view if state is None else replace(view, seed=state)
        return self._player.move(self.view)

    def games(self) -> Iterator[Game]:
        plan = self._plan
        for board in plan.numbers[self._options.board or 0 :]:
            fixture = plan.fixture(board)
            yield play_game(self.name, self, fixture, keep_record=True, score=plan.score)

    def answer(self, position: View, salt: str = "") -> list[Step]:
        """Return the bot's move, with `position` as the first turn of a game. Raises `Fault`.

        Another `salt` gives the bot another seed.
        """
        rows = tuple(row.replace(FLAGGED, CLOSED) for row in position.rows)
        seed, rule = bot_seed(self._plan.seed + salt), self._plan.first_click.value
        view = next_turn(View(rows, position.mines, seed=seed, first_click=rule), None)
        analysis = analyze(view)
        if not any(risk != 1 for risk in map(analysis.probability, view.closed())):
            raise BadInput("no safe cell is left to open")
        cells = [cell for cell in ask(self, view) if view.number(cell) is None]
        return [Step(cell, 0, *judge(analysis, cell), exploded=False) for cell in cells]

    def cost(self, steps: list[Step]) -> MoveCost | None:
        """Return what the last `answer` cost, unless the position is too large to judge.

        A move of several cells is judged by the first that is not proven safe.
        """
        assert self.view
        guess = next((step.cell for step in steps if step.label is not Label.PROVEN_SAFE), None)
        if steps and not guess:
            return MoveCost(0.0, (0.0, 0.0), steps[0].cell)
        return move_cost(self.view, guess, play_outs=self._options.play_outs or PLAY_OUTS)


@contextmanager
def checking(
    bot: BotSpec, adjust: Callable[[Plan], Plan] = lambda plan: plan, **options: Any
) -> Iterator[BotCheck]:
    """Start a bot for the plan that the options give. `adjust` may change that plan first."""
    read = read_options(options, CheckOptions)
    if (board := read.board) is not None:
        read = structs.replace(read, boards=board + 1)
    plan = adjust(_plan(read))
    if board is not None and board >= plan.boards:
        raise BadOption(f"`board={board}`: the last board in {plan.source} is {plan.boards - 1}")
    if read.in_process and read.sandbox:
        raise BadOption("`in_process` runs the bot unconfined; drop it or `sandbox`")
    bot = prepare(bot, plan.allowance, read_progress(read.progress).note, trial=False)
    bot = bot.with_code(outage_stops_play=bot.kind is not BotKind.ENTRY)
    with launched_here(bot) if read.in_process else launched(bot, plan.allowance) as player:
        yield BotCheck(bot, player, plan, read)


def _plan(options: CheckOptions) -> Plan:
    """A check measures nothing, so it may play a saved layout under the rules that laid it."""
    start, rule = read_start(options.start), read_first_click(options.first_click)
    if options.boards_from:
        cell = None if start == BOT_STARTS else start
        options = structs.replace(options, start=cell, first_click=FirstClick.ZERO.value)
    plan = plan_boards(options, RunKind.TOURNAMENT, boards=CHECK_BOARDS)
    return structs.replace(plan, start=start, first_click=rule)
