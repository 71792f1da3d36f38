"""Keep the seed, students' IDs and the organiser's paths out of what is published."""

import os
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import structs

from arena.game import harmless_lines
from arena.players import STDERR_BYTES, BotKind, BotSpec, NotStarted
from arena.storage import cache_directory
from arena.tournament.plan import Entrant, Plan
from arena.tournament.reproduce import describe_boards
from arena.tournament.summary import Summary

_LINES = 12
_SHORTEST_SECRET = 4  # A shorter seed or ID is any number or word that a bot prints.
_NOTHING = "(?!)"


class Redactor:
    """Takes what is private to one run out of a bot's output or an error.

    Only a path that begins with a folder that the run knows is taken to be one. It keeps the name
    of its file.
    """

    def __init__(self, plan: Plan) -> None:
        known = _any_of(_known_folders(plan))
        quoted = rf"""(?<=['"]){known}(?:/[^\n/'"]+(?=/))*"""  # Here a name may hold spaces.
        bare = rf"(?:file://|(?<![\w.)\]/])){known}(?:/[^\s/'\"`]+(?=/))*"
        self._folders = re.compile(rf"(?:{quoted}|{bare})(?![\w.-])")
        self._seed = _secret(plan.seed, edge=r"\w")
        with_ids = [student for student in plan.students if student.id]
        files = (name for student in with_ids for name in student.submission.split("; "))
        self._submissions = re.compile(_any_of(files))
        self._ids = _secret(*(student.id for student in with_ids), edge=r"\d")
        is_anonymous = plan.contest and plan.contest.is_anonymous
        self._silenced = {
            one.bot.name for one in plan.entrants if is_anonymous and one.bot.kind is BotKind.ENTRY
        }

    def whole(self, text: str) -> str:
        text = self._folders.sub("\N{HORIZONTAL ELLIPSIS}", text)
        text = self._submissions.sub("(the submission)", text)
        return self._ids.sub("(an ID)", self._seed.sub("(the seed)", text))

    def text(self, text: str, *, of: str = "") -> str:
        """Return the end of `text`. Under pseudonyms, all words `of` an entry are left out."""
        if of in self._silenced:
            return ""
        first, *rest = harmless_lines(self.whole(text)).splitlines() or [""]
        return "\n".join([first, *rest[-_LINES:]])

    def output(self, stderr: str, *, of: str = "") -> str:
        """Like `text`, for output whose start may have been cut off in the middle of a path."""
        is_cut = len(stderr.encode()) >= STDERR_BYTES
        lines = stderr.rstrip().split("\n")[is_cut:]
        return self.text("\n".join(lines[-_LINES:]), of=of)


def public_plan(plan: Plan) -> Plan:
    """Return the plan of the same games, with no path in what names them."""
    redactor = Redactor(plan)
    return structs.replace(
        plan,
        entrants=_public_entrants(plan.entrants),
        source=plan.source and Path(plan.source).name,
        not_started=[NotStarted(one.bot, redactor.text(one.reason)) for one in plan.not_started],
    )


def for_entrants(summary: Summary, plan: Plan) -> Summary:
    """Return a contest's summary without the seed, the commands that hold it, IDs or paths."""
    redactor = Redactor(plan)
    faults = [
        structs.replace(
            first,
            reason=redactor.text(first.reason, of=first.bot),
            stderr=redactor.output(first.stderr, of=first.bot),
            command="",
        )
        for first in summary.first_faults
    ]
    return structs.replace(
        summary,
        seed="",
        level=describe_boards(public_plan(plan)),
        lessons=[structs.replace(lesson, command="") for lesson in summary.lessons],
        first_faults=faults,
        not_started=[NotStarted(one.bot, redactor.text(one.reason)) for one in summary.not_started],
    )


def _known_folders(plan: Plan) -> Iterator[str]:
    """Yield the folders of this machine that the run has to do with, and all above them."""
    ours = Path.home(), Path.cwd(), cache_directory(), __file__, sys.prefix, sys.base_prefix
    given = [plan.source, plan.contest.download if plan.contest else ""]
    for bot in (entrant.bot for entrant in plan.entrants):
        given += *bot.target, bot.typed, *(word.partition("=")[2] for word in bot.parameters)
    for path in map(Path, filter(None, [*ours, tempfile.gettempdir(), *given])):
        if path.is_absolute() or path.parts[:1] == ("..",):
            folders = [path, *path.parents] if os.path.isdir(path) else path.parents
            yield from (str(folder) for folder in folders if folder.name not in ("", ".."))


def _any_of(texts: Iterable[str]) -> str:
    longest_first = sorted(set(texts), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first)) or _NOTHING})"


def _secret(*texts: str, edge: str) -> re.Pattern[str]:
    long_enough = (text for text in texts if len(text) >= _SHORTEST_SECRET)
    return re.compile(rf"(?<!{edge}){_any_of(long_enough)}(?!{edge})")


def _public_entrants(entrants: list[Entrant], folders: int = 1) -> list[Entrant]:
    """Shorten each path in a bot's name to its last folder, or as many as tell the bots apart."""
    bots = [structs.replace(one.bot, name=_cut_name(one.bot, folders)) for one in entrants]
    if len({bot.name for bot in bots}) < len({one.bot.name for one in entrants}):
        return _public_entrants(entrants, folders + 1)
    return [structs.replace(one, bot=bot) for one, bot in zip(entrants, bots, strict=True)]


def _cut_name(bot: BotSpec, folders: int) -> str:
    """Shorten the bot's path or a parameter's in its name. A name that its owner gave is kept."""
    inner = bot.name.split("/")[1:-1]
    if not any(f"/{folder}/" in bot.typed for folder in inner):
        return bot.name
    return "=".join("/".join(side.split("/")[-folders - 1 :]) for side in bot.name.split("="))
