"""Resolve each kind of BOT into its `BotCode`: how it starts, and which files are listed for it."""

import ast
import os
import shlex
import shutil
import site
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.metadata import entry_points
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

from arena.players.sources.digests import digest_contents
from arena.players.sources.parameters import as_texts, as_words
from arena.players.sources.project import Project, reaches_outside
from arena.players.sources.spec import BotCode


def installed_code(target: str, parameters: Sequence[str], *, bundled: bool) -> BotCode:
    """Resolve a bot from an entry point. A bundled bot's parameter may name a folder of weights."""
    named = _parameter_files(parameters, Path())
    if bundled:
        folders = filter(os.path.isdir, as_texts(parameters))
        named += [str(path) for name in folders for path in sorted(Path(name).iterdir())]
        covered = named = list(filter(os.path.isfile, named))
    else:
        covered = list(map(str, _plugin_modules(target)))
        named += covered
    return BotCode(target, named=tuple(named), installed=digest_contents(covered), bundled=bundled)


def script_code(script: Path, parameters: Sequence[str]) -> BotCode:
    folder = script.parent
    inside = (path for path in _imported_files(script, folder) if path.is_relative_to(folder))
    beside = tuple(str(path.relative_to(folder)) for path in inside)
    return BotCode(str(script), beside=beside, named=tuple(_parameter_files(parameters, Path())))


def command_code(words: Sequence[str]) -> BotCode:
    named = dict.fromkeys(map(str, _command_files(*words)))
    return BotCode(command=tuple(words), named=tuple(named))


def project_code(project: Project, parameters: Sequence[str]) -> BotCode:
    """Resolve a project.

    A file that a parameter names is listed even if it is ignored or outside.
    """
    settings, source = project.settings, Path(project.source)
    command = settings.command and (*shlex.split(settings.command), *as_words(parameters))
    named = (
        name
        for name in _parameter_files(parameters, source)
        if reaches_outside(name) or os.path.normpath(name) not in project.files
    )
    paths = tuple(str(source / name) for name in named)
    return BotCode(settings.entry, command=tuple(command), project=project, named=paths)


def _parameter_files(parameters: Sequence[str], directory: Path) -> list[str]:
    return [text for text in as_texts(parameters) if os.path.isfile(directory / text)]


def _plugin_modules(target: str) -> Iterable[Path]:
    """Return the modules that it imports from its own distribution."""
    module = target.partition(":")[0]
    top = find_spec(module.partition(".")[0])  # Finding a submodule would run its package.
    if not (top and top.origin):
        return ()
    origin = Path(top.origin)
    root = origin.parents[1] if top.submodule_search_locations else origin.parent
    place = root.joinpath(*module.split("."))
    script = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
    own = {origin.relative_to(root).parts[0]}
    for point in entry_points(group="arena.bots", value=target):
        own |= {file.parts[0] for file in (point.dist and point.dist.files) or ()}
    shares_root = str(root) in (*site.getsitepackages(), site.getusersitepackages())

    def is_own(path: Path) -> bool:
        return not shares_root or any(path.is_relative_to(root / name) for name in own)

    return _imported_files(script if script.exists() else origin, root, is_own)


def _command_files(program: str, *arguments: str) -> Iterator[Path]:
    modules = [name.replace(".", "/") for flag, name in pairwise(arguments) if flag == "-m"]
    for module in modules:
        for script in Path(f"{module}.py"), Path(module, "__main__.py"):
            if os.path.isfile(script):
                yield from _imported_files(script.resolve(), Path.cwd())
    for word in shutil.which(program) or program, *arguments:
        for name in word, word.partition("=")[2]:
            if os.path.isfile(name):
                path = Path(name).resolve()
                yield from _imported_files(path, path.parent)


def _imported_files(script: Path, root: Path, is_own: Callable[[Path], bool] = bool) -> list[Path]:
    """Return `script`, and every module under `root` that it imports, directly or not.

    The files are read and never run, so this can miss a module that is found at run time.
    """
    found = [script]
    for path in found:
        for module in _imported(path, root) if path.suffix == ".py" else ():
            files = (module.with_name(module.name + end) for end in (".py", *EXTENSION_SUFFIXES))
            for candidate in *files, module / "__init__.py":
                if candidate.is_file() and candidate not in found and is_own(candidate):
                    found.append(candidate)
    return found


def _imported(path: Path, root: Path) -> Iterator[Path]:
    """Yield where each package and module that `path` imports would be, without a suffix."""
    try:
        tree = ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError):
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
