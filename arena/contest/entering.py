"""Turn a download into a contest's entrants: name each student, and start each bot once."""

from pathlib import Path

from msgspec import structs

from arena.contest.download import open_download
from arena.contest.finding import is_paper
from arena.contest.gathering import ADAPTER_STEM
from arena.contest.ledger import Ledger
from arena.contest.libraries import explained
from arena.contest.submissions import Submission, sort_submissions
from arena.contest.terms import Terms
from arena.game import BadInput, Unavailable, harmless_lines
from arena.players import (
    BotSpec,
    DiskFull,
    NoSandbox,
    NotStarted,
    digest_file,
    digest_words,
    prepare,
)
from arena.tournament import Contest, Entrant, Plan, RunOptions, RunProgress, Student


def with_entries(
    plan: Plan, options: RunOptions, terms: Terms, ledger: Ledger, progress: RunProgress
) -> Plan:
    """Add the download's entries to the organiser's own bots, which the plan already has.

    An entry that cannot start is only listed. Each is tried on this machine even for a cluster,
    since on a worker its failure would end the run.
    """
    download, here = options.entries, not options.scheduler
    assert download
    entrants, failed, students = list(plan.entrants), [], []
    with open_download(download) as opened:
        submissions, notes = sort_submissions(opened)
        submissions = [one for one in submissions if not _is_ours(download, one, options)]
        if not submissions:
            raise BadInput(f"{download} holds no entries; each is a bot's file, folder or zip file")
        for text in notes:
            progress.note(text)
        names = ledger.names(submissions, [entrant.bot.name for entrant in entrants])
        named = list(zip(submissions, names, strict=True))
        for submission, name in progress.through(named, "entries"):
            if name != submission.name and name.startswith(submission.name):
                progress.note(f"An entry plays as {name}, since its name is shared.")
            digest = ""
            try:
                bot = terms.bot_in(submission, name)
                bot = prepare(bot, plan.allowance, progress.note, here=False)
                digest = _digest(bot)
                entrants.append(Entrant(_started(bot, plan, progress, submission, here=here)))
            except (NoSandbox, DiskFull):
                raise
            except (Unavailable, BadInput) as error:
                failed.append(NotStarted(name, explained(_without_paths(str(error), submission))))
            students.append(Student(name, submission.id, submission.files, submission.late, digest))
    if not entrants:
        reasons = (f"{entry.bot}: {harmless_lines(entry.reason)}" for entry in failed)
        raise Unavailable("\n".join(["no entry could be started", *reasons]))
    adapter = str(terms.adapter) if terms.adapter else None
    contest = Contest(students, str(download.resolve()), adapter, terms.no_analysis)
    return structs.replace(plan, entrants=entrants, not_started=failed, contest=contest)


def _started(
    listed: BotSpec, plan: Plan, progress: RunProgress, submission: Submission, *, here: bool
) -> BotSpec:
    """Build and try the bot. Reports name its copy if the path to the original holds an ID."""
    tried = prepare(listed.outline(), plan.allowance, progress.note)
    typed = tried.code.folder if submission.id and submission.id in tried.typed else tried.typed
    return structs.replace(tried if here else listed, typed=typed)


def _is_ours(download: Path, submission: Submission, options: RunOptions) -> bool:
    """Return whether this is the organiser's adapter or one of the run's own folders."""
    ours = filter(None, [options.adapter, options.out, options.html, options.feedback])
    return download.resolve() / submission.items[0].name in map(Path.resolve, ours)


def _digest(bot: BotSpec) -> str:
    """Hash what the student's files hold, whatever they are called. Documents do not count."""
    files = bot.code.own_files.values()
    own = (path for path in files if not is_paper(path.name) and path.stem != ADAPTER_STEM)
    return digest_words(*sorted(set(map(digest_file, own))))


def _without_paths(reason: str, submission: Submission) -> str:
    """Take the paths out of a reason, since a download's file names hold students' IDs."""
    for item in submission.items if submission.labels else ():
        reason = reason.replace(item.name, "(the submission)")
    return reason
