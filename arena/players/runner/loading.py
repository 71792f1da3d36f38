"""Import a Python bot, and find the function or class that plays."""

from __future__ import annotations

import inspect
import sys
import traceback
from base64 import b64decode
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import decode_source, module_from_spec, spec_from_file_location
from pathlib import Path
from symtable import symtable
from types import ModuleType
from typing import Any, Callable

Bot = Callable[..., Any]


class CannotLoad(Exception):
    """The code ran, but is not the bot that was asked for. The text says what to do."""


def load(target: str, parameters: dict[str, Any], project: str = "", pickle: str = "") -> Bot:
    """Run the bot's code, and return the bot with its `parameters` bound.

    `target` is a `.py` file, `module` or `module:attribute`. With a `project`, it must come from
    that folder. A `pickle`, in base 64, is the bot itself.
    """
    bot: Bot
    if pickle:
        loads = import_module("pickle").loads
        folders, pickled = loads(b64decode(pickle))
        sys.path += folders
        bot, modules = loads(pickled)
        sys.modules.update(modules)
    else:
        if project:
            _import_first_from(Path(project))
        bot = _find(target, project)
    _check_parameters(bot, parameters)
    return partial(bot, **parameters) if parameters else bot


def begin_game(bot: Bot) -> Bot:
    """Return the callable that plays one game: the function, or a new instance of the class."""
    if not inspect.isclass(bot.func if isinstance(bot, partial) else bot):
        return bot
    made: Any = bot()
    move: Bot = getattr(made, "move", made)
    return move


def import_failure(error: BaseException) -> str:
    """Return the traceback of `error`, without the frames that did the importing or the calling."""
    report = traceback.TracebackException.from_exception(error)
    ours = "<frozen", str(Path(__file__).parents[1]), str(Path(inspect.getfile(import_module)))
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    return "".join(report.format()).rstrip()


def _find(target: str, project: str) -> Bot:
    if target.endswith(".py"):
        return _bot_in(_run_file(Path(project, target)))
    name, _, attribute = target.partition(":")
    found: Any = import_module(name)
    origin = getattr(found, "__file__", None)
    if project and not (origin and Path(project) in Path(origin).parents):
        raise CannotLoad(f"{name} is not a module of the project, but is {origin or 'built in'}")
    if not attribute:
        return _bot_in(found)
    for part in attribute.split("."):
        found = getattr(found, part, None)
    if not callable(found):
        raise CannotLoad(f"{name} has no function or class `{attribute}`")
    bot: Bot = found
    return bot


def _run_file(path: Path) -> ModuleType:
    name = "arena_bot" if path.stem in sys.modules or "." in path.stem else path.stem
    spec = spec_from_file_location(name, path)
    assert spec
    assert spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    sys.path.insert(0, str(path.parent))
    # Cached bytecode is matched by the second and by size, so it can hide a quick edit.
    sys.dont_write_bytecode = True
    spec.loader.exec_module(module)
    return module


def _import_first_from(project: Path) -> None:
    folders = [str(folder) for folder in (project, project / "src") if folder.is_dir()]
    sys.path[:0] = folders
    sys.meta_path.insert(0, _OwnFolders(folders))
    sys.dont_write_bytecode = True


class _OwnFolders:
    """An import hook. Without it an installed package wins over a folder with no `__init__.py`."""

    def __init__(self, folders: list[str]) -> None:
        self._folders = folders

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if path is not None or name in getattr(sys, "stdlib_module_names", ()):
            return None
        spec = PathFinder.find_spec(name, self._folders)
        if spec and not spec.has_location:
            places = [str(Path(folder, name)) for folder in self._folders]
            spec.submodule_search_locations = places
            return spec if any(any(Path(place).glob("*.py")) for place in places) else None
        return spec


def _bot_in(module: ModuleType) -> Bot:
    """Find the module's bot, preferring one that it defines to one that it imports."""
    names, path = vars(module), Path(inspect.getfile(module))
    symbols = symtable(decode_source(path.read_bytes()), str(path), "exec").get_symbols()
    own = {symbol.get_name() for symbol in symbols if symbol.is_assigned()}
    usual = [name for name in ("Bot", "move", "bot") if callable(names.get(name))]
    public = [
        name
        for name in own
        if not name.startswith("_")
        and (inspect.isfunction(names.get(name)) or inspect.isclass(names.get(name)))
    ]
    found = [name for name in usual if name in own][:1] or public or usual
    if len(found) != 1:
        raise CannotLoad(f"{path.name} needs a function `move(view)` or a class `Bot` of its own")
    bot: Bot = names[found[0]]
    return bot


def _check_parameters(bot: Bot, given: dict[str, Any]) -> None:
    if not given:
        return
    is_class = inspect.isclass(bot)
    declared = list(inspect.signature(bot).parameters.values())[0 if is_class else 1 :]
    if any(one.kind is one.VAR_KEYWORD for one in declared):
        return
    known = [
        one.name for one in declared if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY)
    ]
    for key in given:
        if key not in known:
            place = "its class's `__init__`" if is_class else "its function"
            advice = f"it takes {', '.join(known)}" if known else f"{place} takes no keywords"
            raise CannotLoad(f"it has no parameter `{key}`; {advice}")
