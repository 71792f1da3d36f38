"""Write what a contest hands out: the grades, the feedback, and whatever is published."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

from msgspec import Struct, structs

from arena.contest.copies import Copies
from arena.contest.feedback import Feedback
from arena.contest.grades import grade_sheet
from arena.contest.ledger import Ledger
from arena.game import counted
from arena.players import NotStarted
from arena.storage import FileKind, FolderKind, OutputPlaces, replace_sheet
from arena.tournament import (
    LESSONS,
    Highlights,
    Plan,
    ReportFiles,
    Results,
    RunProgress,
    Summary,
    Tally,
    feedback,
    rounds,
)

_SEE_FEEDBACK = "Its author's feedback says why."


class Handouts(Struct, frozen=True, kw_only=True):
    """What is to be handed out. Each field is the option of that name."""

    grades: Path | None = None
    feedback: Path | None = None
    pseudonyms: bool | None = None  # By default, as the contest last did.

    def places(self, files: ReportFiles) -> OutputPlaces:
        """Return all that a contest writes, as `check_outputs` takes it."""
        handouts: OutputPlaces = {FileKind.GRADES: self.grades, FolderKind.FEEDBACK: self.feedback}
        return {**files.places(FolderKind.TOURNAMENT), **handouts}


def hand_out(
    results: Results,
    plan: Plan,
    boards: int,
    files: ReportFiles,
    handouts: Handouts,
    ledger: Ledger,
    progress: RunProgress,
    *,
    only: str | None = None,
    lessons: int = LESSONS,
) -> None:
    """Write the handouts, and the Markdown, picture and site of `files`, for that many boards.

    With `only`, the feedback, the Markdown and the picture are of that one bot. The Markdown lists
    up to `lessons` boards that a bot lost and another cleared.
    """
    pseudonyms = {}
    if ledger.is_anonymous(handouts.pseudonyms):
        names = [student.name for student in plan.students]
        pseudonyms = ledger.pseudonyms(names, [entrant.bot.name for entrant in plan.entrants])
    if files.html or handouts.feedback:
        ledger.note_shown(plan.seed)
    if handouts.grades or handouts.feedback:
        highlights, copies = Highlights(plan, boards), Copies(plan)
        summary = _summary(results, plan, boards, highlights, copies)
        if handouts.grades:
            sheet = grade_sheet(plan, summary, copies.same_as())
            replace_sheet(handouts.grades, sheet, progress.note)
            progress.note(f"Wrote {counted(len(plan.students), 'row')} in {handouts.grades}")
        if handouts.feedback:
            Feedback(results, plan, summary, highlights).write(
                handouts.feedback, pseudonyms, progress, only
            )
    if files.markdown or files.svg or files.html:
        public = _under_pseudonyms(plan, pseudonyms) if pseudonyms else plan
        summary = _summary(results, public, boards, lessons=lessons)
        if only:
            summary = feedback(summary, pseudonyms.get(only, only))
        files.write(summary, public, results, progress)


def unpublished(files: ReportFiles) -> ReportFiles:
    """Return those of `files` that `hand_out` does not write."""
    return replace(files, markdown=None, svg=None, html=None)


def _summary(
    results: Results, plan: Plan, boards: int, *hearers: Highlights | Copies, lessons: int = LESSONS
) -> Summary:
    tally = Tally(plan, lessons)
    for games in islice(rounds(plan, results, None), boards):
        for hearer in tally, *hearers:
            hearer.add(games)
    return tally.summary()


def _under_pseudonyms(plan: Plan, pseudonyms: dict[str, str]) -> Plan:
    """Rename and reorder the entries, so that ties do not reveal the order of the class list."""
    names = [pseudonyms.get(one.bot.name, one.bot.name) for one in plan.entrants]
    entrants = [
        structs.replace(one, bot=structs.replace(one.bot, name=name))
        for one, name in zip(plan.entrants, names, strict=True)
    ]
    absent = sorted(pseudonyms[entry.bot] for entry in plan.not_started)
    return structs.replace(
        plan,
        entrants=sorted(entrants, key=lambda one: one.bot.name),
        not_started=[NotStarted(name, _SEE_FEEDBACK) for name in absent],
        contest=plan.contest and structs.replace(plan.contest, is_anonymous=True),
    )
