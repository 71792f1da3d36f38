"""Name a bot that is a function or a class in this process, and pickle it to play in another."""

import dis
import functools
import inspect
import io
import os
import pickle
import pkgutil
import sys
import sysconfig
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from arena.game import BadInput, harmless

_CachedFunction = type(functools.cache(len))
# The arena seeds these for each game, so `from random import choice` must not take a copy along.
_SHARED_GENERATORS = ("random", "_inst"), ("numpy.random.mtrand", "_rand")
_REGISTRY_LOCK = threading.Lock()


def name_of(bot: Any) -> str:
    """Return a function's or class's own name, or for a plain `move` or `Bot`, its module's."""
    if isinstance(bot, partial):
        shown = (f"{key}={value}" for key, value in bot.keywords.items() if _is_short(value))
        return " ".join([name_of(bot.func), *shown])
    if inspect.ismethod(bot):
        return name_of(bot.__self__)
    name: str = getattr(bot, "__name__", type(bot).__name__)
    module: str = getattr(bot, "__module__", None) or "__main__"
    if name in ("move", "Bot") and module != "__main__":
        return module.rpartition(".")[2]
    return name.strip("<>")


def freeze(bot: Any) -> bytes:
    """Return the pickle that is sent to the bot's own process."""
    if not callable(bot):
        hint = "; give its class, or its `move`" if hasattr(bot, "move") else ""
        raise BadInput(
            f"a bot is a string, a path, a function or a class, not a {type(bot).__name__}{hint}"
        )
    try:
        return _pickled(bot)
    except Exception as error:  # An object's own `__reduce__` may raise anything.
        raise BadInput(
            f"cannot send {harmless(name_of(bot))} to its own process: {harmless(str(error))}"
            f"{_culprit(bot)}. Make that object inside the bot, or give the path of a .py file"
        ) from error


def _culprit(bot: Any) -> str:
    """Name the bot's variable that cannot be pickled, if it can be found."""
    try:
        variables = inspect.getclosurevars(bot.func if isinstance(bot, partial) else bot)
    except (TypeError, ValueError):
        return ""
    for name, value in {**variables.globals, **variables.nonlocals}.items():
        try:
            _pickled(None if value is bot else value)
        except Exception:
            return f", which it reaches through `{name}`"
    return ""


def _is_short(value: object) -> bool:
    return isinstance(value, int | float | str) and len(str(value)) <= 12


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Also sends a function under `functools.cache`, and finds the modules that code imports."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.imports: set[str] = set()

    def reducer_override(self, value: Any) -> Any:
        for module, name in _SHARED_GENERATORS:
            if module in sys.modules and value is getattr(sys.modules[module], name):
                return pkgutil.resolve_name, (f"{module}:{name}",)
        if isinstance(value, _CachedFunction):
            cached: Any = value
            home = sys.modules.get(cached.__module__)
            if cached.__module__ == "__main__" or _is_own(home) or home is None:
                return _cached, (cached.__wrapped__, cached.cache_parameters())
        if isinstance(value, ModuleType) and _is_compiled(value):
            return import_module, (value.__name__,)
        if isinstance(value, type) and _is_compiled(sys.modules.get(value.__module__)):
            return NotImplemented
        try:
            reduced = super().reducer_override(value)
        except NameError:  # Python 3.14 evaluates annotations on demand, and one names nothing.
            reduced = super().reducer_override(_with_annotations_as_text(value))
        if isinstance(value, FunctionType) and reduced is not NotImplemented:
            self.imports.update(_imports(value))
        return reduced


def _pickled(bot: object) -> bytes:
    """Return what the runner loads: the folders of compiled modules, and a pickle.

    The pickle holds the bot, and those of the caller's own modules that a function imports late.
    """
    modules: dict[str, ModuleType] = {}
    while True:
        with _own_modules_by_value():
            pickler = _Pickler(file := io.BytesIO())
            pickler.dump((bot, modules))
        found = {name: _own_module(name) for name in sorted(pickler.imports - modules.keys())}
        if not any(found.values()):
            folders = [folder for folder in map(os.path.abspath, sys.path) if _is_own_path(folder)]
            return pickle.dumps((folders, file.getvalue()))
        modules |= {name: module for name, module in found.items() if module}


@contextmanager
def _own_modules_by_value() -> Iterator[None]:
    """Have cloudpickle send the caller's own modules whole, and only name the installed ones.

    Their files may be missing where the bot plays, or may have been edited since the import.
    """
    with _REGISTRY_LOCK:
        registered = cloudpickle.list_registry_pickle_by_value()
        added = [
            module
            for name, module in sys.modules.copy().items()
            if name not in registered and _is_own(module) and module.__name__ == name
        ]
        for module in added:
            cloudpickle.register_pickle_by_value(module)
        try:
            yield
        finally:
            for module in added:
                cloudpickle.unregister_pickle_by_value(module)


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Yield the bytecode instructions of `code`, recursively."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _cached(function: FunctionType, parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)


def _with_annotations_as_text(function: FunctionType) -> FunctionType:
    twin = FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
    for name in "name", "qualname", "module", "doc", "defaults", "kwdefaults", "dict":
        setattr(twin, f"__{name}__", getattr(function, f"__{name}__"))
    annotationlib = import_module("annotationlib")
    as_text = annotationlib.Format.STRING
    twin.__annotations__ = annotationlib.get_annotations(function, format=as_text)
    return twin


def _imports(function: FunctionType) -> Iterator[str]:
    """Yield the name of each module, and each package above it, that `function` may import."""
    module, constants = "", [0, 0]
    for step in _instructions(function.__code__):
        if step.opname in ("LOAD_CONST", "LOAD_SMALL_INT"):
            constants = [constants[1], step.argval]
        elif step.opname == "IMPORT_NAME":
            dots = constants[0]
            package = function.__globals__.get("__package__") or ""
            base = package.rsplit(".", dots - 1)[0] if dots else ""
            module = f"{base}.{step.argval}".strip(".")
            parts = module.split(".")
            yield from (".".join(parts[: end + 1]) for end in range(len(parts)))
        elif step.opname == "IMPORT_FROM":
            yield f"{module}.{step.argval}"


def _own_module(name: str) -> ModuleType | None:
    """Return the module, imported now if it is the caller's own."""
    with suppress(ImportError, ValueError):  # The bot fails likewise, if it ever gets that far.
        top = find_spec(name.partition(".")[0])
        places = [top.origin, *(top.submodule_search_locations or ())] if top else []
        if any(place and _is_own_path(place) for place in places):
            module = import_module(name)
            return module if _is_own(module) else None
    return None


def _is_compiled(module: ModuleType | None) -> bool:
    """Return whether it is an extension of the caller's own, which can only be sent by name."""
    file = getattr(module, "__file__", None)
    return isinstance(file, str) and file.endswith(".so") and _is_own_path(file)


def _is_own(module: object) -> bool:
    if not issubclass(type(module), ModuleType):  # Some only pose as one, such as cffi's.
        return False
    names = object.__getattribute__(module, "__dict__")  # Asking a lazy module would load it.
    if file := names.get("__file__"):
        return isinstance(file, str) and file.endswith(".py") and _is_own_path(file)
    spec = names.get("__spec__")
    return any(map(_is_own_path, getattr(spec, "submodule_search_locations", None) or ()))


def _is_own_path(path: str) -> bool:
    """Return whether a module's file or folder is the caller's own, and not an installed one."""
    is_library = "/site-packages/" in path or "/dist-packages/" in path
    return path.startswith("/") and not (is_library or f"{path}/".startswith(_installed_folders()))


@functools.cache
def _installed_folders() -> tuple[str, ...]:
    arena = Path(__file__).parents[2]
    folders = sysconfig.get_path("stdlib"), arena, Path(str(files("arena_bots")))
    return tuple(f"{folder}/" for folder in folders)
