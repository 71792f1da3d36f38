"""Take a prepared bot to another machine."""

import shutil
from functools import partial
from pathlib import Path

from msgspec import structs

from arena.game import Allowance, Unavailable
from arena.players.process.builds import Builder
from arena.players.process.sandbox import require_sandbox
from arena.players.sources.cache import made_once
from arena.players.sources.resolving import installed_code
from arena.players.sources.spec import BotSpec

Files = dict[str, tuple[bytes, bool]]
"""Each file's content and whether it is executable, by its path in the bot's folder."""


class FilesNeeded(Exception):
    """The project came without its files, and this machine has no copy yet."""


def files_to_ship(bot: BotSpec) -> Files:
    paths = bot.code.own_files.items()
    return {name: (path.read_bytes(), bool(path.stat().st_mode & 0o100)) for name, path in paths}


def arrived(bot: BotSpec, files: Files, allowance: Allowance) -> BotSpec:
    """Return the bot as it plays on this machine.

    Its built files stay in the cache for next time.
    """
    code = bot.code
    if allowance.sandbox and not code.bundled:
        require_sandbox()
    if code.project:
        builder = Builder(bot, allowance, note=lambda text: None)
        return bot.with_code(project=builder.on_a_copy(code.project, partial(_write, files)))
    if code.beside:
        folder = made_once(partial(_write, files), "script", *bot.target, *sorted(files.items()))
        return bot.with_code(entry=str(folder / Path(code.entry).name))
    if code.installed:
        ours = installed_code(code.entry, bot.parameters, bundled=code.bundled)
        if ours.installed != code.installed:
            raise Unavailable(f"it has other files for {bot.name}; install the same ones there")
        return structs.replace(bot, resolved=ours)
    if code.command and not shutil.which(code.command[0]):
        raise Unavailable(f"it has no program {code.command[0]}, which {bot.name} needs")
    return bot


def _write(files: Files, folder: Path) -> None:
    if not files:
        raise FilesNeeded
    for name, (content, executable) in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        path.chmod(0o755 if executable else 0o644)
