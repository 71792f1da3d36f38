"""Import a Python bot and find the function or class that plays."""

import inspect
import os
import pickle
import pkgutil
import sys
import traceback
from collections.abc import Callable
from importlib.util import decode_source, module_from_spec, spec_from_file_location
from pathlib import Path
from symtable import symtable
from typing import Any, cast

from arena.game import Unavailable


def load(target: str) -> Callable[..., Any]:
    """`target` is a `.py` file or `module:attribute`. This runs the bot's code."""
    if not target.endswith(".py"):
        return cast("Callable[..., Any]", pkgutil.resolve_name(target))

    path = Path(target)
    name = "arena_bot" if path.stem in sys.modules or "." in path.stem else path.stem
    spec = spec_from_file_location(name, path)
    assert spec
    assert spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    sys.path.insert(0, str(path.parent))
    # Cached bytecode is matched by the second and by size, so it can hide a quick edit.
    sys.dont_write_bytecode = True
    spec.loader.exec_module(module)

    return _find_bot(vars(module), path)


def unpickle(data: bytes) -> Callable[..., Any]:
    bot, modules = pickle.loads(data)
    sys.modules.update(modules)
    return cast("Callable[..., Any]", bot)


def _find_bot(names: dict[str, Any], path: Path) -> Callable[..., Any]:
    """What the file defines comes before what it imports, which may be the bot it improves on."""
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
        raise Unavailable(f"{path.name} needs a function `move(view)` or a class `Bot` of its own")
    return cast("Callable[..., Any]", names[found[0]])


def import_failure(error: BaseException) -> str:
    """The traceback of `error`, without the frames that did the importing."""
    report = traceback.TracebackException.from_exception(error)
    ours = ("<frozen", os.path.dirname(__file__))  # noqa: PTH120
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    return "".join(report.format()).rstrip()
