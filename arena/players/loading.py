"""Import a Python bot and find the function or class that plays."""

import inspect
import pkgutil
import sys
from collections.abc import Callable
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any, cast

from arena.game.errors import Unavailable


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

    own = [
        value
        for key, value in vars(module).items()
        if (inspect.isfunction(value) or inspect.isclass(value))
        and value.__module__ == name
        and not key.startswith("_")
    ]
    usual = [getattr(module, key, None) for key in ("Bot", "move", "bot")]
    for bot in [*usual, own[0] if len(own) == 1 else None]:
        if callable(bot):
            return cast("Callable[..., Any]", bot)
    raise Unavailable(f"{path.name} needs a function `move(view)` or a class `Bot`")
