"""Take a prepared bot to another machine."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from msgspec import structs

from arena.game import Allowance, Unavailable
from arena.players.identity.hashing import script_sources
from arena.players.process.builds import Builder
from arena.players.process.sandbox import require_sandbox
from arena.players.sources.spec import BotKind, BotSpec

Files = dict[str, tuple[bytes, bool]]
"""Each file's content and whether it is executable, by its path in the bot's folder."""


class FilesNeeded(Exception):
    """The project came without its files, and this machine has no copy yet."""


def files_to_ship(bot: BotSpec) -> Files:
    if bot.project:
        paths = {name: Path(bot.project.source, name) for name in bot.project.files}
    else:
        paths = script_sources(Path(bot.target[0])) if bot.kind is BotKind.FILE else {}
    return {
        name: (path.read_bytes(), bool(path.stat().st_mode & 0o100)) for name, path in paths.items()
    }


@contextmanager
def arrived(bot: BotSpec, files: Files, allowance: Allowance) -> Iterator[BotSpec]:
    """The bot as it plays on this machine. A project stays in the cache, built, for next time."""
    if allowance.sandbox and bot.kind is not BotKind.BUNDLED:
        require_sandbox()
    if bot.kind is BotKind.COMMAND and not shutil.which(bot.target[0]):
        raise Unavailable(f"it has no program {bot.target[0]}, which {bot.name} needs")
    if bot.project:
        builder = Builder(bot.name, allowance, note=lambda text: None)
        yield structs.replace(bot, project=builder.on_a_copy(bot.project, partial(_write, files)))
    elif bot.kind is BotKind.FILE:
        with tempfile.TemporaryDirectory(prefix="arena-bot-") as folder:
            _write(files, Path(folder))
            yield structs.replace(bot, target=(str(Path(folder, Path(bot.target[0]).name)),))
    else:
        yield bot


def _write(files: Files, folder: Path) -> None:
    if not files:
        raise FilesNeeded
    for name, (content, executable) in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        path.chmod(0o755 if executable else 0o644)
