"""The one step that a bot takes before play: check it out, build it, and see that it starts."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec import structs

from arena.game import Allowance, BadInput, Unavailable, View, harmless
from arena.players.identity.written import WrittenFiles
from arena.players.process.builds import Builder
from arena.players.process.launch import player_for
from arena.players.process.piped import Piped
from arena.players.process.player import Fault
from arena.players.process.sandbox import require_sandbox
from arena.players.sources.checkouts import project_at
from arena.players.sources.git import Revision
from arena.players.sources.project import SETTINGS_FILE, Project, read_settings, settings_for
from arena.players.sources.project_files import describe, in_work_tree, own_files, refuse_links_out
from arena.players.sources.resolving import project_code
from arena.players.sources.spec import BotKind, BotSpec

ENTRY_MB = 1024


def prepare(
    bot: BotSpec,
    allowance: Allowance,
    note: Callable[[str], None],
    *,
    here: bool = True,
    trial: bool = True,
) -> BotSpec:
    """The bot, ready for `identify` and `player_for`. `note` hears what its owner should know.

    If it is to play `here`, and not on a cluster, it is built and given a `trial` start.
    Raises `Unavailable` or `BadInput`, which concern this bot alone, or `NoSandbox`.
    """
    if bot.resolved and bot.code.bundled:
        if bot.parameters:
            _try_parameters(bot)
        return bot
    if here and allowance.sandbox:
        require_sandbox()
    WrittenFiles(bot).notice_edits()
    if bot.resolved is None:
        bot = _resolved(bot, Builder(bot.name, allowance, note), build=here)
    if here and trial:
        Piped(bot, allowance).try_starting()
    return bot


def _resolved(bot: BotSpec, builder: Builder, *, build: bool) -> BotSpec:
    """A project, a commit or an entry, with its code."""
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
    """Loading a bundled bot refuses a key that it does not take, and a first move a bad value."""
    try:
        player_for(bot, Allowance()).move(View(["HH", "HH"], mines=1, start=(0, 0)))
    except Fault as fault:
        raise BadInput(f"cannot start {bot.name}: {fault.reason}") from None


def _project(bot: BotSpec, builder: Builder, *, build: bool) -> Project:
    listing = partial(in_work_tree, Path(bot.target[0]), bot.typed)
    if bot.commit:
        project = project_at(Revision(*bot.target), bot.typed, builder.note)
    else:
        project = _handed_in(bot) if bot.kind is BotKind.ENTRY else listing()
    if bot.kind is BotKind.ENTRY or builder.allowance.sandbox:
        refuse_links_out(Path(project.source), project.files)
        return builder.on_a_copy(project, partial(_copy_files, project)) if build else project
    if not build:
        return project
    return builder.in_place(project, (lambda: project) if bot.commit else listing)


def _handed_in(bot: BotSpec) -> Project:
    """All that an entrant handed in counts, and a lone file gets none of the files beside it."""
    path = Path(bot.target[0])
    files: tuple[str, ...]
    if path.is_dir():
        refuse_links_out(path, [SETTINGS_FILE])
        folder, settings = path, read_settings(path, path.name)
        files = own_files(folder, settings, None)
    else:
        folder, settings, files = path.parent, settings_for(path.name), (path.name,)
    refuse_links_out(folder, files)
    if sum((folder / name).stat().st_size for name in files) > ENTRY_MB * 2**20:
        raise BadInput(f"it is over the limit of {ENTRY_MB} MB for an entry")
    return describe(folder, settings, files)


def _copy_files(project: Project, folder: Path) -> None:
    for name in project.files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(Path(project.source, name), folder / name)
