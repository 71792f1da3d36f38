"""List the files of a contest's entry, which a stranger made, within fixed limits."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from msgspec import Struct

from arena.game import BadInput
from arena.players.sources.project import SETTINGS_FILE, Project, read_settings, settings_for
from arena.players.sources.project_files import (
    MAX_FILES,
    describe,
    is_environment,
    is_litter,
    refuse_bad_names,
    refuse_links_out,
)

ENTRY_MB = 1024
_MOST_DEPTH = 40


class NotStarted(Struct, frozen=True):
    """An entry that is no bot, or could not be built or started. A plan stores it."""

    bot: str
    reason: str


def entry_project(path: Path, main: str, shown: str) -> Project:
    """Return the project in the folder or the lone file at `path`. Messages call it `shown`.

    `main` is the file or the module that plays, if the folder's own settings do not say.
    """
    if not path.is_dir():
        folder, settings, files = path.parent, settings_for(path.name), [path.name]
        _refuse_too_much(folder, files)
    else:
        refuse_links_out(path, [SETTINGS_FILE])
        folder, settings = path, settings_for(main) if main else read_settings(path, shown)
        named = " ".join([settings.entry, settings.command, *settings.include])
        files = entry_files(folder, named)
    return describe(folder, settings, tuple(files))


def entry_files(folder: Path, named: str = "") -> list[str]:
    """Return the paths in `folder` of all that was handed in.

    Virtual environments are left out. So is what tools leave behind, unless its name is in `named`.
    Raises `BadInput` for a link that leads outside, or for too much.
    """
    found = list(islice(_walk(folder.resolve(), Path(), named), MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise BadInput(f"it is over the limit of {MAX_FILES:,} files and folders for an entry")
    files = sorted(filter(None, found))
    _refuse_too_much(folder, files)
    return files


def _walk(root: Path, inner: Path, named: str) -> Iterator[str]:
    """Yield the path of each file, and an empty one for anything else, so that all of it counts."""
    if len(inner.parts) > _MOST_DEPTH:
        raise BadInput(f"its folders are nested more than {_MOST_DEPTH} deep")
    here = (root / inner).resolve()
    for item in list(islice(os.scandir(here), MAX_FILES + 1)):
        name, real = inner / item.name, Path(item.path)
        if item.is_symlink():
            real = Path(os.path.realpath(real))
        if is_litter(item.name) and item.name not in named:
            yield ""
        elif not real.is_relative_to(root):
            refuse_links_out(root, [str(name)])
        elif os.path.isfile(real):
            yield str(name)
        else:
            yield ""
            if os.path.isdir(real) and not here.is_relative_to(real) and _is_kept(real, named):
                yield from _walk(root, name, named)


def _is_kept(folder: Path, named: str) -> bool:
    is_cache = os.path.lexists(folder / "CACHEDIR.TAG")
    return not is_environment(folder) and (folder.name in named or not is_cache)


def _refuse_too_much(folder: Path, files: list[str]) -> None:
    refuse_bad_names(files)
    if sum((folder / name).stat().st_size for name in files) > ENTRY_MB * 2**20:
        raise BadInput(f"it is over the limit of {ENTRY_MB} MB for an entry")
