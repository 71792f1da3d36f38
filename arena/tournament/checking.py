"""Try one bot on a few boards or positions, to find the first thing that is wrong with it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from arena.analysis import analyze
from arena.evaluation import evaluate
from arena.game import CLOSED, FLAGGED, BadInput, BadOption, Cell, Label, Step, View, bot_seed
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
from arena.tournament.decisions import next_turn
from arena.tournament.game import Game, play_game
from arena.tournament.mistakes import MoveCost
from arena.tournament.options import read_options
from arena.tournament.plan import Plan
from arena.tournament.planning import plan_boards
from arena.tournament.progress import read_progress

CHECK_BOARDS = 5


class BotCheck:
    """A started bot, and the last `view` that it was sent."""

    view: View | None = None

    def __init__(self, bot: BotSpec, player: Player, plan: Plan, first_board: int) -> None:
        self.name, self.is_python = bot.name, bot.code.is_python
        self.start, self.stop = player.start, player.stop
        self._player = player
        self._plan = plan
        self._first_board = first_board

    def move(self, view: View) -> list[Cell]:
        self.view = view
        return self._player.move(view)

    def games(self) -> Iterator[Game]:
        plan = self._plan
        for board in plan.numbers[self._first_board :]:
            fixture = plan.fixture(board)
            yield play_game(self.name, self, fixture, keep_record=True, score=plan.score)

    def answer(self, position: View) -> list[Step]:
        """Return the bot's move, with `position` as the first turn of a game. Raises `Fault`."""
        rows = tuple(row.replace(FLAGGED, CLOSED) for row in position.rows)
        seed, rule = bot_seed(self._plan.seed), self._plan.first_click.value
        view = next_turn(View(rows, position.mines, seed=seed, first_click=rule), None)
        analysis = analyze(view)
        if not any(risk != 1 for risk in map(analysis.probability, view.closed())):
            raise BadInput("no safe cell is left to open")
        cells = [cell for cell in ask(self, view) if view.number(cell) is None]
        return [Step(cell, 0, *judge(analysis, cell), exploded=False) for cell in cells]

    def cost(self, steps: list[Step]) -> tuple[MoveCost, Cell] | None:
        """Return what the last `answer` cost, and the best cell, unless the position is too large.

        A move of several cells is judged by the first that is not proven safe.
        """
        assert self.view
        guesses = [step.cell for step in steps if step.label is not Label.PROVEN_SAFE][:1]
        if steps and not guesses:
            return MoveCost(0.0, (0.0, 0.0)), steps[0].cell
        try:
            found = evaluate(self.view, also=guesses)
        except BadInput:
            return None
        if not steps:  # It resigned.
            return MoveCost(found.guesses[0].win, found.guesses[0].win_interval), found.best
        guess = found.guess(guesses[0])
        return MoveCost(guess.cost, guess.cost_interval), found.best


@contextmanager
def checking(
    bot: BotSpec,
    *,
    board: int | None,
    in_process: bool,
    adjust: Callable[[Plan], Plan] = lambda plan: plan,
    **options: Any,
) -> Iterator[BotCheck]:
    """Start a bot for the plan that the options give. `adjust` may change that plan first.

    `board` is the only one to play. `in_process` runs a Python bot here, for a debugger.
    """
    read = read_options(options if board is None else options | {"boards": board + 1})
    plan = adjust(plan_boards(read, boards=CHECK_BOARDS))
    if board is not None and board >= plan.boards:
        raise BadOption(f"`board={board}`: the last board in {plan.source} is {plan.boards - 1}")
    if in_process and read.sandbox:
        raise BadOption("`in_process` runs the bot unconfined; drop it or `sandbox`")
    bot = prepare(bot, plan.allowance, read_progress(read.progress).note, trial=False)
    bot = bot.with_code(outage_stops_play=bot.kind is not BotKind.ENTRY)
    with launched_here(bot) if in_process else launched(bot, plan.allowance) as player:
        yield BotCheck(bot, player, plan, board or 0)
