"""Write what a contest hands out: the grades, the feedback, and whatever is published."""

from msgspec import structs

from arena.contest.copies import Copies
from arena.contest.feedback import Feedback
from arena.contest.grades import grade_sheet
from arena.contest.ledger import Ledger
from arena.contest.options import ContestOptions
from arena.contest.students import Roll
from arena.game import BadOption, counted
from arena.players import NotStarted
from arena.reports import Redactor
from arena.runs import Plan, Results, read_progress
from arena.storage import FolderKind, replace_sheet, write_pages
from arena.tournament import (
    LESSONS,
    Summary,
    for_one_bot,
    public_summary,
    saved_tally,
    write_standings,
)

_SEE_FEEDBACK = "Its author's feedback says why."


def hand_out(
    results: Results,
    plan: Plan,
    options: ContestOptions,
    ledger: Ledger,
    *,
    only: str | None = None,
    lessons: int = LESSONS,
) -> None:
    """Write the grades, the feedback, the Markdown, the picture and the site that are asked for.

    With `only`, the feedback, the Markdown and the picture are of that one bot. The Markdown lists
    up to `lessons` boards that a bot lost and another cleared.
    """
    roll, progress = Roll.of(plan), read_progress(options.progress)
    names = [student.name for student in roll.students]
    if only and options.feedback and only not in names:
        raise BadOption(f"`feedback` is for students, and {only} is one of your own bots")
    # Feedback always has the pseudonym, since the site may be published later.
    pseudonyms = _pseudonyms(plan, ledger)
    if options.html or options.feedback:
        ledger.note_shown(plan.seed)
    if options.grades:
        copies = Copies(plan)
        summary = saved_tally(results, plan, copies.add, lessons=0).summary()
        replace_sheet(options.grades, grade_sheet(plan, summary, copies.same_as()), progress.note)
        progress.note(f"Wrote {counted(len(names), 'row')} in {options.grades}")
    if options.feedback:
        pages = Feedback(results, plan, pseudonyms).pages(progress, only)
        write_pages(options.feedback, FolderKind.FEEDBACK, pages, keep_others=only is not None)
        progress.note(f"Wrote {counted(len(pages), 'page')} in {options.feedback}")
    private = roll.private()
    if ledger.is_anonymous(options.pseudonyms):
        plan, private = _under_pseudonyms(plan, pseudonyms), roll.private(set(pseudonyms.values()))
        only = only and pseudonyms.get(only, only)
    if options.markdown or options.svg or options.html:
        summary = saved_tally(results, plan, lessons=lessons).summary()
        summary = public_summary(summary, plan, Redactor(plan, private))
        shown = for_one_bot(summary, only) if only else summary
        write_standings(shown, plan, results, options, private)


def for_its_author(
    results: Results, plan: Plan, ledger: Ledger, name: str, lessons: int
) -> Summary:
    """Return the summary of one entry, without the seed or anything else that is private.

    If the contest goes by pseudonyms, so do its rivals.
    """
    redactor = Redactor(plan, Roll.of(plan).private())
    if ledger.is_anonymous(None):
        renamed = _under_pseudonyms(plan, _pseudonyms(plan, ledger) | {name: name})
        plan = structs.replace(renamed, not_started=plan.not_started)
    summary = saved_tally(results, plan, lessons=lessons).summary()
    return public_summary(for_one_bot(summary, name), plan, redactor)


def _pseudonyms(plan: Plan, ledger: Ledger) -> dict[str, str]:
    students = [student.name for student in Roll.of(plan).students]
    return ledger.pseudonyms(students, [entrant.bot.name for entrant in plan.entrants])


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
    )
