"""Write a working bot for an author to start from. No file of theirs is ever replaced."""

import os
import sys
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from arena.game import BadInput
from arena.players.sources.project import SCRIPT_SUFFIXES, SETTINGS_FILE
from arena.storage import write_text


def write_starter_file(path: Path) -> Path:
    """Write a bot in the language of the suffix, by default Python, and return its path."""
    if path.name and not path.suffix:
        path = path.with_suffix(".py")
    if path.suffix not in SCRIPT_SUFFIXES:
        raise BadInput(f"{path}: name a .py file for Python, or a .js file for JavaScript")
    if path.suffix == ".py" and path.stem in {*sys.stdlib_module_names, "arena"}:
        raise BadInput(f"{path} would hide Python's module {path.stem}; pick another name")
    _copy({path: _starter("starter.py" if path.suffix == ".py" else "starter.js")})
    return path


def write_starter_project(folder: Path) -> None:
    """Write a project that is ready to commit. A folder that has a `.gitignore` keeps it."""
    sources = {
        folder / SETTINGS_FILE: _starter(SETTINGS_FILE),
        folder / "solver/__init__.py": _starter("package.py"),
        folder / "solver/bot.py": _starter("starter.py"),
    }
    _copy(sources | _gitignore(folder))


def write_wire_client(folder: Path) -> None:
    _copy(
        {folder / source.name: source for source in _starter("wire").iterdir()} | _gitignore(folder)
    )


def _gitignore(folder: Path) -> dict[Path, Traversable]:
    target = folder / ".gitignore"
    return {} if os.path.lexists(target) else {target: _starter("gitignore")}


def _starter(name: str) -> Traversable:
    return files("arena_bots") / "starters" / name


def _copy(sources: dict[Path, Traversable]) -> None:
    for target in sources:
        if os.path.lexists(target):
            raise BadInput(f"{target} already exists; pick another name")
    for target, source in sources.items():
        write_text(target, source.read_text(encoding="utf-8"), "x")
