"""The one step that a bot takes before play: check it out, build it, and see that it starts."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec import structs

from arena.game import Allowance, BadInput, Unavailable, View, harmless
from arena.players.process.builds import Builder
from arena.players.process.launch import player_for
from arena.players.process.piped import Piped
from arena.players.process.player import Fault
from arena.players.process.sandbox import require_sandbox
from arena.players.sources.cache import copy_files
from arena.players.sources.checkouts import project_at
from arena.players.sources.entries import entry_project
from arena.players.sources.git import Revision
from arena.players.sources.project import Project
from arena.players.sources.project_files import in_work_tree, refuse_links_out
from arena.players.sources.resolving import project_code
from arena.players.sources.spec import BotKind, BotSpec


def prepare(
    bot: BotSpec,
    allowance: Allowance,
    note: Callable[[str], None],
    *,
    here: bool = True,
    trial: bool = True,
) -> BotSpec:
    """Make the bot ready for `player_for`. `note` hears what its owner should know.

    If it is to play `here`, and not on a cluster, it is built and given a `trial` start.
    Raises `Unavailable` or `BadInput`, which concern this bot alone, unless it is
    `NoSandbox` or `DiskFull`.
    """
    if bot.resolved and bot.code.bundled:
        if bot.parameters:
            _try_parameters(bot)
        return bot
    if here and allowance.sandbox:
        require_sandbox()
    if bot.resolved is None:
        bot = _resolved(bot, Builder(bot, allowance, note), build=here)
    if here and trial:
        Piped(bot, allowance).try_starting()
    return bot


def _resolved(bot: BotSpec, builder: Builder, *, build: bool) -> BotSpec:
    """Return a project, a commit or an entry with its code."""
    try:
        code = project_code(_project(bot, builder, build=build), bot.parameters)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        raise Unavailable(f"cannot prepare {bot.name}: {harmless(cause)}") from None
    except RecursionError:
        raise BadInput(f"cannot prepare {bot.name}: its folders are nested too deep") from None
    # An entry has a trial start, and after that its failures must not end the contest.
    return structs.replace(bot, resolved=structs.replace(code, has_run=bot.kind is BotKind.ENTRY))


def _try_parameters(bot: BotSpec) -> None:
    """Load a bundled bot and ask it for one move, so that a bad parameter is refused early."""
    try:
        player_for(bot, Allowance()).move(View(["HH", "HH"], mines=1, start=(0, 0)))
    except Fault as fault:
        raise BadInput(f"cannot start {bot.name}: {fault.reason}") from None


def _project(bot: BotSpec, builder: Builder, *, build: bool) -> Project:
    listing = partial(in_work_tree, Path(bot.target[0]), bot.typed)
    if bot.commit:
        project = project_at(Revision(*bot.target), bot.typed, builder.note)
    elif bot.kind is BotKind.ENTRY:
        project = entry_project(Path(bot.target[0]), bot.target[1], bot.name)
    else:
        project = listing()
    if bot.kind is BotKind.ENTRY or builder.allowance.sandbox:
        refuse_links_out(Path(project.source), project.files)
        if not build:
            return project
        files = {name: Path(project.source, name) for name in project.files}
        return builder.on_a_copy(project, partial(copy_files, files))
    if not build:
        return project
    return builder.in_place(project, (lambda: project) if bot.commit else listing)
