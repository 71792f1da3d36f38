"""A hash of a bot's code, so that an edited bot is never credited with old results."""

import ast
import hashlib
import os
import shutil
import site
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.metadata import entry_points, version
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

from arena.game import Unavailable
from arena.players.sources.parameters import as_keywords
from arena.players.sources.project_files import code_written_at
from arena.players.sources.spec import BotKind, BotSpec


def identify(bot: BotSpec) -> str:
    """Stored games are found by this, so a bot that has not changed must keep its hash."""
    digest = hashlib.sha256(repr((*_words(bot), *bot.parameters)).encode())
    try:
        for path in covered_files(bot):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    except OSError as error:
        raise Unavailable(f"cannot read {error.filename}: {error.strerror}") from None
    return digest.hexdigest()[:32]


def is_unedited(bot: BotSpec, identity: str) -> bool:
    """Whether a new process would load the same Python code as when `identity` was taken.

    Other files are not checked, since one of them may be the bot's own log.
    """
    project = bot.project
    if project and bot.kind is BotKind.PROJECT and project.folder == project.source:
        with suppress(OSError):
            return code_written_at(Path(project.source), project.files) == project.code_written_at
        return False
    return bot.kind is not BotKind.FILE or identity.startswith(identify(bot))


def script_sources(script: Path) -> dict[str, Path]:
    """A `.py` bot's file and the modules that it imports from its folder, by their paths there."""
    folder = script.parent
    inside = (path for path in _sources(script, folder) if path.is_relative_to(folder))
    return {str(path.relative_to(folder)): path for path in inside}


def covered_files(bot: BotSpec) -> Iterator[Path]:
    """The files that the hash covers, beyond a project's own."""
    if bot.kind in (BotKind.BUNDLED, BotKind.PLUGIN):
        yield from _installed_files(bot)
    elif bot.kind in (BotKind.FILE, BotKind.COMMAND):
        yield from _named_files(*bot.target)


def _words(bot: BotSpec) -> tuple[str, ...]:
    """A lone file's path counts too: the same code elsewhere may have other data beside it."""
    if bot.project:
        settings = bot.project.settings
        return bot.project.digest, settings.entry, settings.command
    if bot.kind is BotKind.BUNDLED:
        return *bot.target, version("minesweeper-arena")
    return bot.target


def _installed_files(bot: BotSpec) -> Iterator[Path]:
    module = bot.target[0].partition(":")[0]
    top = find_spec(module.partition(".")[0])  # Finding a submodule would run its package.
    if not (top and top.origin):
        return
    origin = Path(top.origin)
    root = origin.parents[1] if top.submodule_search_locations else origin.parent
    place = root.joinpath(*module.split("."))
    script = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
    own = {origin.relative_to(root).parts[0]}
    for point in entry_points(group="arena.bots", value=bot.target[0]):
        if bot.kind is BotKind.PLUGIN and point.dist:
            own |= {file.parts[0] for file in point.dist.files or ()}
    libraries = *site.getsitepackages(), site.getusersitepackages()
    shares_root = bot.kind is BotKind.BUNDLED or str(root) in libraries

    def is_own(path: Path) -> bool:
        return not shares_root or any(path.is_relative_to(root / name) for name in own)

    yield from _sources(script if script.exists() else origin, root, is_own)
    if bot.kind is BotKind.BUNDLED:
        weights = as_keywords(bot.parameters).get("weights")  # A folder that stands in for its own.
        folder = Path(weights) if isinstance(weights, str) else place / "weights"
        yield from sorted(filter(Path.is_file, folder.glob("*")))


def _named_files(program: str, *arguments: str) -> Iterator[Path]:
    modules = [name.replace(".", "/") for flag, name in pairwise(arguments) if flag == "-m"]
    for module in modules:
        for script in Path(f"{module}.py"), Path(module, "__main__.py"):
            if os.path.isfile(script):
                yield from _sources(script.resolve(), Path.cwd())
    for word in shutil.which(program) or program, *arguments:
        for name in dict.fromkeys([word, word.partition("=")[2]]):
            if os.path.isfile(name):
                path = Path(name).resolve()
                yield from _sources(path, path.parent) if path.suffix == ".py" else [path]


def _sources(script: Path, root: Path, is_own: Callable[[Path], bool] = bool) -> list[Path]:
    """`script`, and every module under `root` that it imports, directly or not."""
    found = [script]
    for path in found:
        for module in _imported(path, root):
            for candidate in module.with_name(f"{module.name}.py"), module / "__init__.py":
                if candidate.is_file() and candidate not in found and is_own(candidate):
                    found.append(candidate)
    return found


def _imported(path: Path, root: Path) -> Iterator[Path]:
    """Where each package and module that `path` imports would be, without a suffix."""
    try:
        tree = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError):
        return  # Starting the bot reports this better.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            base, prefix = root, ""
            if isinstance(node, ast.ImportFrom):
                prefix = node.module or ""
                base = path.parents[node.level - 1] if 0 < node.level < len(path.parts) else root
            for alias in node.names:
                parts = f"{prefix}.{alias.name}".strip(".").split(".")
                yield from (base.joinpath(*parts[: end + 1]) for end in range(len(parts)))
