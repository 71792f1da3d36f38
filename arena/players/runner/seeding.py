"""Seed the random generators that a Python bot may use without making one of its own."""

from __future__ import annotations

import random
import sys
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

_NUMPY = "numpy.random"


def seed_randomness(seed: int) -> None:
    """Seed `random`, and `numpy.random` now or as soon as it is imported."""
    random.seed(seed)
    _NumpySeeder.seed = seed
    if _NUMPY in sys.modules:
        sys.modules[_NUMPY].seed(seed)
    elif _NumpySeeder not in sys.meta_path:
        sys.meta_path.insert(0, _NumpySeeder)


class _NumpySeeder:
    """An import hook, since NumPy loads its generator on first use, which may be during a game."""

    seed = 0

    @classmethod
    def find_spec(cls, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == _NUMPY else None
        if spec:
            loader: Any = spec.loader
            execute = loader.exec_module

            def execute_and_seed(module: Any) -> None:
                execute(module)
                module.seed(cls.seed)

            loader.exec_module = execute_and_seed
        return spec
