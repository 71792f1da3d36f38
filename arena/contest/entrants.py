"""Turn an entry list into a contest's entrants: name each student, and start each bot once."""

from collections import defaultdict

from msgspec import structs

from arena.contest.bot_search import is_document
from arena.contest.download import EntryList
from arena.contest.entry import Entry
from arena.contest.entry_list import open_entries
from arena.contest.ledger import Ledger
from arena.contest.libraries import explained
from arena.contest.options import ContestOptions
from arena.contest.sites import read_label
from arena.contest.students import Roll, Student
from arena.contest.terms import Terms
from arena.game import BadInput, Unavailable, harmless, harmless_lines
from arena.players import (
    BotSpec,
    DiskFull,
    NoSandbox,
    NotStarted,
    digest_file,
    digest_words,
    prepare,
)
from arena.runs import Entrant, Plan, RunProgress


def with_entries(
    plan: Plan, options: ContestOptions, terms: Terms, ledger: Ledger, progress: RunProgress
) -> Plan:
    """Add the entries to the organiser's own bots, which the plan already has.

    An entry that cannot start is only listed. Each is tried on this machine even for a cluster,
    since on a worker its failure would end the run.
    """
    source, here = options.entries, not options.scheduler
    assert source
    entrants, failed, students = list(plan.entrants), [], []
    ours = filter(None, [options.out, options.html, options.feedback])
    with open_entries(source, options.from_, terms.adapter and terms.adapter.path, ours) as found:
        _note_skipped(found, progress)
        in_use = [entrant.bot.name for entrant in entrants]
        names = ledger.names(found.entries, in_use, rename=found.site is None)
        named = list(zip(found.entries, names, strict=True))
        for entry, name in progress.through(named, "entries"):
            if name != entry.name and name.startswith(entry.name):
                progress.note(f"An entry plays as {name}, since its name is shared.")
            digest = file = ""
            try:
                bot, file = terms.bot_in(entry, name)
                bot = prepare(bot, plan.allowance, progress.note, here=False)
                digest = _digest(bot, terms)
                entrants.append(Entrant(_started(bot, plan, progress, entry, here=here)))
            except (NoSandbox, DiskFull):
                raise
            except (Unavailable, BadInput) as error:
                failed.append(NotStarted(name, explained(_without_paths(str(error), entry))))
            student = Student(name, entry.id, entry.submission, entry.late, digest)
            students.append(structs.replace(student, bot=file, missing=not entry.files))
    if not entrants:
        reasons = (f"{entry.bot}: {harmless_lines(entry.reason)}" for entry in failed)
        raise Unavailable("\n".join(["no entry could be started", *reasons]))
    roll = Roll(students, str(found.download or source.resolve()), no_analysis=terms.no_analysis)
    if adapter := terms.adapter:
        roll = structs.replace(roll, adapter=str(adapter.path), adapter_file=adapter.attachment())
    return roll.added_to(structs.replace(plan, entrants=entrants, not_started=failed))


def _started(
    listed: BotSpec, plan: Plan, progress: RunProgress, entry: Entry, *, here: bool
) -> BotSpec:
    """Build and try the bot. Reports name its copy if the path to the original holds an ID."""
    tried = prepare(listed.outline(), plan.allowance, progress.note)
    typed = tried.code.folder if entry.id and entry.id in tried.typed else tried.typed
    return structs.replace(tried if here else listed, typed=typed)


def _note_skipped(found: EntryList, progress: RunProgress) -> None:
    names = defaultdict(list)
    for path, why in found.skipped.items():
        names[why].append(path.name)
    for why, skipped in names.items():
        progress.note(f"Skipped ({why}): {harmless(', '.join(skipped))}")


def _digest(bot: BotSpec, terms: Terms) -> str:
    """Hash what the student's files hold, whatever they are called. Documents do not count."""
    files, ours = bot.code.own_files, set(map(str, terms.adapter.files if terms.adapter else ()))
    own = (files[name] for name in files.keys() - ours if not is_document(files[name].name))
    return digest_words(*sorted(set(map(digest_file, own))))


def _without_paths(reason: str, entry: Entry) -> str:
    """Take the paths out of a reason, since a download's file names hold students' IDs."""
    for item in entry.files:
        if read_label(item.name):
            reason = reason.replace(item.name, "(the submission)")
    return reason
