"""Load this folder as a package under a name of its own, which needs no arena, and run it."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec

if __name__ == "__main__":
    if sys.version_info < (3, 8):  # noqa: UP036
        sys.exit("a bot's own interpreter must be Python 3.8 or later")
    sys.modules["arena_runner"] = package = module_from_spec(ModuleSpec("arena_runner", None))
    package.__path__ = [sys.path.pop(0)]
    import_module("arena_runner.turns").main()
