"""Keep the seed, and the paths of the organiser's machine, out of what is published."""

import re
from pathlib import Path

from msgspec import structs

from arena.game import harmless_lines
from arena.players import BotSpec
from arena.tournament.plan import NotStarted, Plan

_LINES = 12
_SHORTEST_SEED = 4  # A shorter one is any number or word that a bot prints.
# The folders of a path, which may hold spaces. It errs towards hiding too much.
_FOLDERS = re.compile(r"(?:file://|(?<![\w)\]/]))(?:~|\.\.?)?/[^\s/'\"`]+/(?:[^\n/'\"`:]+/)*")


def public_plan(plan: Plan) -> Plan:
    """The same games, with no path in what names them."""
    return structs.replace(
        plan,
        entrants=[structs.replace(one, bot=_public_bot(one.bot)) for one in plan.entrants],
        source=plan.source and Path(plan.source).name,
        not_started=[NotStarted(one.bot, redacted(one.reason, plan)) for one in plan.not_started],
    )


def redacted(text: str, plan: Plan) -> str:
    """The end of a bot's output or of an error, with just the file's name of each path."""
    if len(plan.seed) >= _SHORTEST_SEED:
        text = re.sub(rf"(?<!\w){re.escape(plan.seed)}(?!\w)", "(the seed)", text)
    lines = harmless_lines(_FOLDERS.sub("\N{HORIZONTAL ELLIPSIS}/", text)).splitlines()
    return "\n".join(lines[-_LINES:])


def _public_bot(bot: BotSpec) -> BotSpec:
    """Two files of one name are named by their paths, of which the last folder is enough."""
    if bot.name.count("/") < 2 or bot.name not in bot.typed:
        return bot
    return structs.replace(bot, name="/".join(bot.name.split("/")[-2:]))
