"""Seed the random generators that a Python bot may use without making one of its own."""

from __future__ import annotations

import random
import sys
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

# Each library that has a global generator, and its function that seeds it.
_SEEDERS = {"numpy.random": "seed", "torch": "manual_seed"}


def seed_randomness(seed: int) -> None:
    """Seed `random`, and NumPy and PyTorch now or as soon as they are imported."""
    random.seed(seed)
    _ImportSeeder.seed = seed
    for name, function in _SEEDERS.items():
        if name in sys.modules:
            getattr(sys.modules[name], function)(seed)
    if _ImportSeeder not in sys.meta_path:
        sys.meta_path.insert(0, _ImportSeeder)


class _ImportSeeder:
    """An import hook, since a library may first be loaded in the middle of a game."""

    seed = 0

    @classmethod
    def find_spec(cls, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in _SEEDERS else None
        if spec is None or not spec.has_location:
            return None
        loader: Any = spec.loader
        execute = loader.exec_module

        def execute_and_seed(module: Any) -> None:
            execute(module)
            getattr(module, _SEEDERS[name])(cls.seed)

        loader.exec_module = execute_and_seed
        return spec
