"""A hash of a bot's code, so that an edited bot is never credited with old results."""

import ast
import hashlib
import os
import shutil
from collections.abc import Iterator
from importlib.metadata import version
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

from arena.game import Unavailable
from arena.players.spec import BotKind, BotSpec


def identify(bot: BotSpec) -> str:
    digest = hashlib.sha256(repr(_words(bot)).encode())
    try:
        for path in _files(bot):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    except OSError as error:
        raise Unavailable(f"cannot read {error.filename}: {error.strerror}") from None
    return digest.hexdigest()[:32]


def local_sources(script: Path, root: Path) -> list[Path]:
    """`script`, and every module under `root` that it imports, directly or not."""
    found = [script]
    for path in found:
        for module in _imported(path, root):
            for candidate in module.with_name(f"{module.name}.py"), module / "__init__.py":
                if candidate.is_file() and candidate not in found:
                    found.append(candidate)
    return found


def _words(bot: BotSpec) -> tuple[str, ...]:
    """A file's path counts too: the same code elsewhere may have other data beside it."""
    return (
        (*bot.target, version("minesweeper-arena")) if bot.kind is BotKind.BUNDLED else bot.target
    )


def _files(bot: BotSpec) -> Iterator[Path]:
    if bot.kind is BotKind.FUNCTION:
        return
    if bot.kind in (BotKind.BUNDLED, BotKind.PLUGIN):
        module = bot.target[0].partition(":")[0]
        top = find_spec(module.partition(".")[0])  # Finding a submodule would run its package.
        if top and top.origin:
            origin = Path(top.origin)
            root = origin.parents[1] if top.submodule_search_locations else origin.parent
            place = root.joinpath(*module.split("."))
            script = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
            yield from local_sources(script if script.exists() else origin, root)
            if bot.kind is BotKind.BUNDLED:
                yield from sorted(place.glob("weights/*"))
        return
    program, *arguments = bot.target
    modules = [name.replace(".", "/") for flag, name in pairwise(arguments) if flag == "-m"]
    for module in modules:
        for script in Path(f"{module}.py"), Path(module, "__main__.py"):
            if os.path.isfile(script):
                yield from local_sources(script.resolve(), Path.cwd())
    for word in shutil.which(program) or program, *arguments:
        for name in dict.fromkeys([word, word.partition("=")[2]]):
            if os.path.isfile(name):
                path = Path(name).resolve()
                yield from local_sources(path, path.parent) if path.suffix == ".py" else [path]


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
