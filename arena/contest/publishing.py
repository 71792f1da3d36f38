"""Write what a contest hands out: the grades, the feedback, and whatever is published."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path

from msgspec import Struct, structs

from arena.contest.copies import Copies
from arena.contest.feedback import Feedback
from arena.contest.grades import write_grades
from arena.contest.ledger import Ledger
from arena.game import BadOption, counted
from arena.players import NotStarted
from arena.storage import check_outputs
from arena.tournament import (
    Highlights,
    Plan,
    ReportFiles,
    Results,
    RunProgress,
    Summary,
    Tally,
    check_folder,
    is_in_a_site,
    rounds,
)

_SEE_FEEDBACK = "Its author's feedback says why."


class Handouts(Struct, frozen=True, kw_only=True):
    """What is to be handed out. Each field is the option of that name."""

    grades: Path | None = None
    feedback: Path | None = None
    pseudonyms: bool | None = None  # By default, as the contest last did.

    def check(self, files: ReportFiles, inputs: Iterable[Path | str]) -> None:
        """Refuse, before long work, a place that cannot be written or would publish the private."""
        outputs = {"csv": files.csv, "markdown": files.markdown, "svg": files.svg}
        check_outputs(outputs | {"grades": self.grades}, inputs)
        for option, path in ("grades", self.grades), ("feedback", self.feedback):
            is_in_ours = path and files.html and path.resolve().is_relative_to(files.html.resolve())
            if is_in_ours or (path and is_in_a_site(path.resolve())):
                raise BadOption(f"`{option}` is private, so keep it outside the folder of the site")
        if self.feedback:
            check_folder(self.feedback, names=())


def hand_out(
    results: Results,
    plan: Plan,
    boards: int,
    files: ReportFiles,
    handouts: Handouts,
    ledger: Ledger,
    progress: RunProgress,
) -> None:
    """Write the handouts, and the Markdown, picture and site of `files`, for that many boards."""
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
            write_grades(handouts.grades, plan, summary, copies.same_as())
            progress.note(f"Wrote {counted(len(plan.students), 'row')} in {handouts.grades}")
        if handouts.feedback:
            Feedback(results, plan, summary, highlights).write(
                handouts.feedback, pseudonyms, progress
            )
            progress.note(f"Wrote {counted(len(plan.students), 'page')} in {handouts.feedback}")
    if files.markdown or files.svg or files.html:
        public = _under_pseudonyms(plan, pseudonyms) if pseudonyms else plan
        files.write(_summary(results, public, boards), public, results, progress)


def unpublished(files: ReportFiles) -> ReportFiles:
    """Return those of `files` that `hand_out` does not write."""
    return replace(files, markdown=None, svg=None, html=None)


def _summary(results: Results, plan: Plan, boards: int, *hearers: Highlights | Copies) -> Summary:
    tally = Tally(plan)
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
