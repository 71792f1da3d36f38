"""Keep the seed, and the paths of the organiser's machine, out of what is published."""

import re
from pathlib import Path

from msgspec import structs

from arena.game import harmless_lines
from arena.players import BotSpec, NotStarted
from arena.tournament.plan import Entrant, Plan

_LINES = 12
_SHORTEST_SEED = 4  # A shorter one is any number or word that a bot prints.
# The folders of a path, which may hold spaces. It errs towards hiding too much.
_FOLDERS = re.compile(r"(?:file://|(?<![\w)\]/]))(?:~|\.\.?)?/[^\s/'\"`]+/(?:[^\n/'\"`:]+/)*")


def public_plan(plan: Plan) -> Plan:
    """The same games, with no path in what names them."""
    return structs.replace(
        plan,
        entrants=_public_entrants(plan.entrants),
        source=plan.source and Path(plan.source).name,
        not_started=[NotStarted(one.bot, redacted(one.reason, plan)) for one in plan.not_started],
    )


def redacted(text: str, plan: Plan) -> str:
    """The end of a bot's output or of an error, with just the file's name of each path."""
    if len(plan.seed) >= _SHORTEST_SEED:
        text = re.sub(rf"(?<!\w){re.escape(plan.seed)}(?!\w)", "(the seed)", text)
    lines = harmless_lines(_FOLDERS.sub("\N{HORIZONTAL ELLIPSIS}/", text)).splitlines()
    return "\n".join(lines[-_LINES:])


def _public_entrants(entrants: list[Entrant], folders: int = 1) -> list[Entrant]:
    """A path in a name keeps its last folder, or as many as it takes to tell the bots apart."""
    bots = [structs.replace(one.bot, name=_cut_name(one.bot, folders)) for one in entrants]
    if len({bot.name for bot in bots}) < len({one.bot.name for one in entrants}):
        return _public_entrants(entrants, folders + 1)
    return [structs.replace(one, bot=bot) for one, bot in zip(entrants, bots, strict=True)]


def _cut_name(bot: BotSpec, folders: int) -> str:
    """The path may be the bot's own or a parameter's. A name that its owner gave is kept."""
    inner = bot.name.split("/")[1:-1]
    if not any(f"/{folder}/" in bot.typed for folder in inner):
        return bot.name
    return "=".join("/".join(side.split("/")[-folders - 1 :]) for side in bot.name.split("="))
