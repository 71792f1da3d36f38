"""A page for each student, which stands alone and names no classmate.

Its commands are to be pasted in the folder that the student handed in. None holds the run's seed.
"""

import json
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from arena.contest.libraries import missing_module
from arena.contest.mistakes import MistakeFinder, play_outs_for
from arena.contest.students import Roll, Student
from arena.evaluation import load_engine
from arena.game import counted
from arena.referee import Layout
from arena.reports import (
    Attachment,
    Block,
    Card,
    Document,
    Heading,
    Output,
    Redactor,
    Sentence,
    ShellCommand,
    Tone,
    as_page,
    boards_played,
    public_plan,
)
from arena.reviews import Mistake, file_name, position_sections
from arena.runs import (
    Game,
    Plan,
    Results,
    RunProgress,
    Score,
    command_line,
    dealing_options,
    describe_boards,
    entry_options,
)
from arena.simulation import BOT_STARTS, ScoredSimulation, TimedSimulation
from arena.tournament import Highlights, all_rivals, saved_tally, standing_blocks


class Feedback:
    """Makes the pages of one saved run."""

    def __init__(self, results: Results, plan: Plan, pseudonyms: dict[str, str]) -> None:
        self._results = results
        self._plan = plan
        self._pseudonyms = pseudonyms
        self._roll = roll = Roll.of(plan)
        self._redactor = Redactor(plan, roll.private())
        self._highlights = Highlights(results, plan, self._redactor)
        self._tally = saved_tally(results, plan, self._highlights.add, lessons=0)
        self._rivals = all_rivals(self._tally.summary())
        self._indexes = {entrant.bot.name: bot for bot, entrant in enumerate(plan.entrants)}
        self._finder = MistakeFinder(len(roll.students) - len(plan.not_started))
        file = roll.adapter_file
        self._adapter = file.name if file else roll.adapter and Path(roll.adapter).name

    def pages(self, progress: RunProgress, only: str | None) -> dict[str, str]:
        """Return everyone's page, or `only` that student's, by its file's name."""
        if any(map(self._highlights.losses, self._indexes.values())):
            load_engine(progress.note)  # Compiling it is no part of the budget.
        students = [student for student in self._roll.students if only in (None, student.name)]
        title = boards_played(self._tally.boards, describe_boards(public_plan(self._plan)))
        return {
            student.page: as_page(Document(title, list(self._blocks(student)), student.name))
            for student in progress.through(students, "feedback pages")
        }

    def _blocks(self, student: Student) -> Iterator[Block]:
        bot = self._indexes.get(student.name)
        if bot is None:
            (reason,) = (one.reason for one in self._plan.not_started if one.bot == student.name)
            title = "Your entry did not play, since it could not be started"
            yield Card(title, [Output(self._redactor.text(reason))], Tone.BAD)
        else:
            yield from self._standing(student, bot)
        pseudonym = self._pseudonyms[student.name]
        yield Sentence(f"If the standings are published under pseudonyms, you are {pseudonym}.")
        if not student.missing:
            yield from self._how_to_try(student)
        if bot is not None:
            yield from self._games(student, bot)

    def _standing(self, student: Student, bot: int) -> Iterator[Block]:
        field, (better, level, worse) = len(self._indexes), self._rivals[student.name]
        yield from standing_blocks(self._tally.standings[bot], field)
        if field > 1:
            yield Sentence(
                f"Of the {counted(field - 1, 'other')}, you are clearly ahead of {len(worse)}, "
                f"within noise of {len(level)}, and clearly behind {len(better)}."
            )

    def _how_to_try(self, student: Student) -> Iterator[Block]:
        yield Heading("Try your bot as the contest did")
        yield Sentence(
            "Run the commands on this page in the folder that you handed in, and save there the "
            "files that they name. Without Linux and bubblewrap, add --no-sandbox. This one tries "
            "your entry under the contest's rules."
        )
        if self._adapter:
            yield self._roll.adapter_file or Sentence(f"Ask your teacher for {self._adapter}.")
        plan = self._plan
        if plan.layouts:  # The others stay secret.
            first = plan.layouts[plan.numbers[0]]
            yield (file := _layout_file("first-board.json", first))
            yield self._command(student, {"boards_from": file.name})
        else:
            boards = {"level": plan.rules.level.name, **dealing_options(plan)}
            score = plan.score is Score.EXPECTED and plan.score
            yield self._command(student, boards | {"score": score})

    def _games(self, student: Student, bot: int) -> Iterator[Block]:
        highlights = self._highlights
        if faults := list(highlights.fault_cards(bot)):
            yield Heading("First faults")
        for game, card in faults:
            fault = game.late_fault or game
            if module := missing_module(fault.reason, fault.stderr):
                card.blocks.insert(0, Sentence(module))
            yield self._with_board(card, student, bot, game, is_late=fault is not game)
        lost = [highlights.record(bot, loss.game.board) for loss in highlights.losses(bot)]
        mistakes, judged = self._finder.find(lost)
        if lost:
            yield Heading("Losses to learn from")
            for game, card in highlights.loss_cards(bot):
                yield self._with_board(card, student, bot, game, is_late=False)
        if judged:
            yield Sentence(
                f"Of the {counted(judged, 'doubtful move')} judged in those games, "
                + ("the worst follow." if mistakes else "none was clearly a mistake.")
            )
        yield from position_sections(mistakes, partial(self._position_command, student))

    def _with_board(
        self, card: Card, student: Student, bot: int, game: Game, *, is_late: bool
    ) -> Card:
        """Add a game's layout, and the command that plays it as it was played.

        A late fault came on a layout that had been redrawn, and is an ordinary fault on that one.
        """
        plan, record = self._plan, self._highlights.record(bot, game.board)
        fixture, mines = plan.fixture(game.board), record.mines
        if is_late:
            redrawn = ScoredSimulation(fixture)
            for cells in self._results.course(plan, plan.entrants[bot], game.board):
                redrawn.play(cells, 0.0)
            mines = redrawn.mines
        layout = Layout(record.rules.level, record.start, tuple(mines))
        file = _layout_file(f"board-{game.board}.json", layout)
        rules = {"start": plan.start == BOT_STARTS and plan.start, **self._as_on(game.board)}
        card.blocks += file, self._command(student, {"boards_from": file.name, **rules})
        return card

    def _position_command(self, student: Student, mistake: Mistake) -> list[Block]:
        options = {"position": file_name(mistake), "play_outs": play_outs_for(mistake.view())}
        return [self._command(student, options | self._as_on(mistake.board))]

    def _as_on(self, board: int) -> dict[str, object]:
        """Return the options that give a bot the same `first_click` and `seed` as on that board."""
        first_click = dealing_options(self._plan).get("first_click")
        state = TimedSimulation(self._plan.fixture(board)).view.seed
        return {"first_click": first_click, "random_state": state}

    def _command(self, student: Student, options: Mapping[str, object]) -> ShellCommand:
        terms = entry_options(self._plan, no_analysis=self._roll.no_analysis)
        own = {"bot": student.bot, "adapter": self._adapter}
        return ShellCommand(command_line("check", ".", {**terms, **own, **options}))


def _layout_file(name: str, layout: Layout) -> Attachment:
    size = {"width": layout.level.width, "height": layout.level.height}
    return Attachment(
        name, json.dumps(size | {"start": layout.start, "mines": layout.mines}).encode()
    )
