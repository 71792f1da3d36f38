"""Keep the seed, IDs and the organiser's paths out of what is published."""

import os
import re
import sys
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from arena.game import harmless_lines
from arena.players import STDERR_BYTES, BotSpec
from arena.runs import Entrant, FirstFault, Plan
from arena.storage import cache_directory

_SHORTEST_SECRET = 4  # A shorter seed or ID is any number or word that a bot prints.
_NOTHING = "(?!)"


class Private(NamedTuple):
    """What a run has to keep to itself, besides its seed and the folders of its bots."""

    folders: Sequence[str] = ()
    files: Sequence[str] = ()
    ids: Sequence[str] = ()
    silenced: Collection[str] = ()  # The bots of which nothing that they wrote may be shown.


class Redactor:
    """Takes what is private to one run out of a bot's output or an error.

    Only a path that begins with a folder that the run knows is taken to be one. It keeps the name
    of its file.
    """

    def __init__(self, plan: Plan, private: Private | None = None) -> None:
        private = private or Private()
        known = _any_of(_known_folders(plan, private.folders))
        quoted = rf"""(?<=['"]){known}(?:/[^\n/'"]+(?=/))*"""  # Here a name may hold spaces.
        bare = rf"(?:file://|(?<![\w.)\]/])){known}(?:/[^\s/'\"`]+(?=/))*"
        self._folders = re.compile(rf"(?:{quoted}|{bare})(?![\w.-])")
        self._seed = _secret(plan.seed, edge=r"\w")
        self._submissions = re.compile(_any_of(private.files))
        self._ids = _secret(*private.ids, edge=r"\d")
        self._silenced = private.silenced

    def whole(self, text: str) -> str:
        text = self._folders.sub("\N{HORIZONTAL ELLIPSIS}", text)
        text = self._submissions.sub("(the submission)", text)
        return self._ids.sub("(an ID)", self._seed.sub("(the seed)", text))

    def text(self, text: str, *, of: str = "") -> str:
        """Like `whole`, but empty if the text is `of` a bot that is silenced."""
        return "" if of in self._silenced else harmless_lines(self.whole(text), 1000)

    def output(self, stderr: str, *, of: str = "") -> str:
        """Like `text`, for output whose start may have been cut off in the middle of a path."""
        is_cut = len(stderr.encode()) >= STDERR_BYTES
        return self.text(stderr.partition("\n")[2] if is_cut else stderr, of=of)

    def fault(self, first: FirstFault) -> FirstFault:
        """Leave out its command too, which holds the seed."""
        reason = self.text(first.reason, of=first.bot)
        stderr = self.output(first.stderr, of=first.bot)
        return structs.replace(first, reason=reason, stderr=stderr, command="")


def public_plan(plan: Plan) -> Plan:
    """Return the plan of the same games, with no path in the names of its bots and its layouts."""
    source = plan.source and Path(plan.source).name
    return structs.replace(plan, entrants=_public_entrants(plan.entrants), source=source)


def _known_folders(plan: Plan, more: Sequence[str]) -> Iterator[str]:
    """Yield the folders of this machine that the run has to do with, and all above them."""
    ours = Path.home(), Path.cwd(), cache_directory(), __file__, sys.prefix, sys.base_prefix
    given = [plan.source, *more]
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
