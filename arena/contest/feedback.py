"""A page for each student, which stands alone and names no classmate."""

import json
import shlex
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from arena.contest.libraries import explained
from arena.contest.mistakes import CostlyMove, MistakeFinder
from arena.evaluation import load_engine
from arena.formats import format_position
from arena.game import Record, counted
from arena.storage import FolderKind, write_pages
from arena.tournament import (
    Highlights,
    Plan,
    Redactor,
    Results,
    RunProgress,
    Summary,
    cost_in_points,
    describe_boards,
    entry_flags,
    page_name,
    public_plan,
    wording,
)
from arena.web import render

_MOST_CELLS_DRAWN = 2500


class Attachment(NamedTuple):
    """A file that a page offers to save, and the command that uses it."""

    name: str
    text: str
    command: str


class Feedback:
    """Writes the pages of one run. `summary` and `highlights` are of that run's saved games."""

    def __init__(
        self, results: Results, plan: Plan, summary: Summary, highlights: Highlights
    ) -> None:
        self._results = results
        self._plan = plan
        self._summary = summary
        self._highlights = highlights
        self._redactor = Redactor(plan)
        self._indexes = {entrant.bot.name: bot for bot, entrant in enumerate(plan.entrants)}
        self._standings = {standing.bot: standing for standing in summary.standings}
        self._rivals = wording.all_rivals(summary)
        adapter = plan.contest.adapter if plan.contest else None
        self._flags = entry_flags(plan, adapter and PurePath(adapter).name)

    def write(
        self, folder: Path, pseudonyms: dict[str, str], progress: RunProgress, only: str | None
    ) -> None:
        """Write everyone's page, or `only` that student's, which leaves the others as they are."""
        students = [student for student in self._plan.students if only in (None, student.name)]
        reasons = {entry.bot: entry.reason for entry in self._plan.not_started}
        finder = MistakeFinder(len(self._plan.students) - len(reasons))
        if any(map(self._highlights.losses, self._indexes.values())):
            load_engine(progress.note)  # Compiling it is no part of the budget.
        level, pages = describe_boards(public_plan(self._plan)), {}
        for student in progress.through(students, "feedback pages"):
            name = student.name
            details = {"reason": self._redactor.text(reasons[name])} if name in reasons else {}
            pages[f"{page_name(name)}.html"] = render(
                "feedback.html",
                name=name,
                pseudonym=pseudonyms.get(name),
                level=level,
                command=self._command("--level", self._plan.rules.level.name),
                standing=self._standings.get(name),
                wording=wording,
                **details or self._games_of(name, finder),
            )
        write_pages(folder, FolderKind.FEEDBACK, pages, keep_others=only is not None)
        progress.note(f"Wrote {counted(len(pages), 'page')} in {folder}")

    def _games_of(self, name: str, finder: MistakeFinder) -> dict[str, Any]:
        bot = self._indexes[name]
        losses = [
            (loss, self._record(bot, loss.game.board)) for loss in self._highlights.losses(bot)
        ]
        faults = [
            {
                "game": game,
                "fault": (fault := game.late_fault or game),
                "reason": self._redactor.text(explained(fault.reason, fault.stderr)),
                "output": self._redactor.output(fault.stderr),
                "file": self._layout(self._record(bot, game.board)),
            }
            for game in self._highlights.faults[bot]
        ]
        findings = finder.find([record for _, record in losses])
        return {
            "field": len(self._summary.standings),
            "rivals": self._rivals[name],
            "faults": faults,
            "losses": [(loss, self._layout(record)) for loss, record in losses],
            "judged": findings.judged,
            "mistakes": [self._shown(*numbered) for numbered in enumerate(findings.mistakes, 1)],
        }

    def _record(self, bot: int, board: int) -> Record:
        record = self._results.record(self._plan, self._plan.entrants[bot], board)
        assert record
        return record

    def _layout(self, record: Record) -> Attachment:
        level, name = record.rules.level, f"board-{record.race}.json"
        size = {"width": level.width, "height": level.height}
        text = json.dumps(size | {"start": record.start, "mines": record.mines})
        return Attachment(name, text, self._command("--boards-from", name))

    def _shown(self, number: int, mistake: CostlyMove) -> dict[str, Any]:
        view, name = mistake.view, f"mistake-{number}.mine"
        return {
            "mistake": mistake,
            "cost": cost_in_points(mistake.cost, mistake.interval),
            "is_drawn": view.width * view.height <= _MOST_CELLS_DRAWN,
            "file": Attachment(name, format_position(view), self._command("--position", name)),
        }

    def _command(self, *words: str) -> str:
        return shlex.join(["arena", "check", "BOT", *self._flags, *words])
