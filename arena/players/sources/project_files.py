"""Which files make up a project, and their hash. The arena's own output is never among them."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import count, islice
from pathlib import Path

from arena.game import BadInput, harmless
from arena.players.sources.digests import digest_files
from arena.players.sources.git import unignored_files
from arena.players.sources.project import (
    SETTINGS_FILE,
    Project,
    ProjectSettings,
    reaches_outside,
    read_settings,
)
from arena.storage import is_arena_output

MAX_FILES = 50_000
_MOST_LINKS = 5000  # A few links between folders can make billions of paths.
_LITTER = re.compile(
    r"\.(git|hg|svn|cache|gradle|hypothesis|ipynb_checkpoints|tox|\w+_cache|DS_Store|_.*|.*\.swp)"
    r"|__pycache__|__MACOSX|Thumbs\.db|desktop\.ini|hs_err_pid\d+\.log"
)
_ENVIRONMENT_MARKS = "pyvenv.cfg", "conda-meta"

_SITE_MANIFEST = "arena-site.json"
_NAMES = re.compile(
    r"(results|arena)\.sqlite(-wal|-shm|-journal|\.lock)?|.*\.mine|arena-site\.json"
    r"|\.?arena-contest\.json(\.lock)?"
)


def is_litter(name: str) -> bool:
    """Return whether a file or folder of that name is left by a tool or a file manager."""
    return bool(_LITTER.fullmatch(name))


def in_work_tree(folder: Path, shown: str) -> Project:
    """Return the project in an author's own folder. Messages call the folder `shown`."""
    settings = read_settings(folder, shown)
    return describe(folder, settings, own_files(folder, settings, unignored_files(folder)))


def own_files(
    folder: Path, settings: ProjectSettings, listed: Iterable[str] | None
) -> tuple[str, ...]:
    """List the project's files by their paths in `folder`. `listed` is what git does not ignore."""

    @cache
    def counts(path: Path) -> bool:
        return path == folder or (counts(path.parent) and not _is_left_out(path))

    starts = folder.iterdir() if listed is None else (folder / name for name in listed)
    found = (file for start in starts if counts(start) for file in _under(start))
    files = {str(file.relative_to(folder)) for file in islice(found, MAX_FILES + 1)}
    if len(files) > MAX_FILES:
        raise BadInput(f"{folder} has over {MAX_FILES:,} files; give the bot a folder of its own")
    return tuple(sorted({*files, *included_files(folder, settings), *_named(folder, settings)}))


def included_files(folder: Path, settings: ProjectSettings) -> list[str]:
    try:
        matches = [path for pattern in settings.include for path in folder.glob(pattern)]
    except (ValueError, IndexError) as error:
        raise BadInput(f"{SETTINGS_FILE}: cannot read a pattern of `include`: {error}") from None
    return sorted({str(file.relative_to(folder)) for path in matches for file in _under(path)})


def describe(folder: Path, settings: ProjectSettings, files: tuple[str, ...]) -> Project:
    """Return the project that is made of `files`, to be played where it is."""
    refuse_bad_names(files)
    return Project(
        settings=settings,
        source=str(folder),
        files=files,
        digest=digest_files(folder, files),
        folder=str(folder),
        home=str(folder),
    )


def refuse_bad_names(files: Iterable[str]) -> None:
    for name in files:
        if name != name.encode(errors="replace").decode():
            raise BadInput(f"the name of {harmless(name)} is not valid UTF-8; rename the file")


def refuse_links_out(folder: Path, files: Iterable[str]) -> None:
    """Refuse a link that leads outside. The message names the link, but not where it leads."""
    inside = folder.resolve()

    def leads_out(name: Path) -> bool:
        return not Path(os.path.realpath(folder / name)).is_relative_to(inside)

    for name in filter(leads_out, map(Path, files)):
        link = next(filter(leads_out, [*reversed(name.parents), name]))
        raise BadInput(
            f"{harmless(str(link))} is a link to outside the bot; put the file itself there"
        )


def _named(folder: Path, settings: ProjectSettings) -> Iterator[str]:
    """List the files that the settings name, which count even if git ignores them."""
    words = [] if settings.build else re.split("[\0:=]", "\0".join(shlex.split(settings.command)))
    for word in SETTINGS_FILE, settings.entry, *words:
        path = folder / word
        if path != folder and not reaches_outside(word) and os.path.lexists(path):
            steps = (folder / step for step in (Path(word), *Path(word).parents[:-1]))
            if not any(map(is_environment, steps)):
                yield from (str(file.relative_to(folder)) for file in _under(path))


def is_environment(folder: Path) -> bool:
    """Return whether it is a virtual environment, or conda's."""
    return any(os.path.lexists(folder / name) for name in _ENVIRONMENT_MARKS)


def _under(start: Path) -> Iterator[Path]:
    """Yield the regular files at or under `start`. A link is followed unless it leads back up."""
    links = count(1)

    def walk(path: Path, above: frozenset[Path]) -> Iterator[Path]:
        if os.path.isfile(path):
            yield path
        elif os.path.isdir(path):
            if path.is_symlink() and next(links) > _MOST_LINKS:
                raise BadInput(f"{harmless(start.name)} leads through over {_MOST_LINKS:,} links")
            real = path.resolve()
            if real not in above and not path.parent.resolve().is_relative_to(real):
                for inner in path.iterdir():
                    if not _is_left_out(inner):
                        yield from walk(inner, above | {real})

    return walk(start, frozenset())


def _is_left_out(path: Path) -> bool:
    if is_litter(path.name):
        return True
    if os.path.isdir(path):
        return is_environment(path) or os.path.lexists(path / "CACHEDIR.TAG")
    return os.path.isfile(path) and is_output_file(path)


def holds_output(folder: Path) -> bool:
    """Return whether results or a site were written there."""
    return any(os.path.isfile(folder / name) for name in ("results.sqlite", _SITE_MANIFEST))


def is_output_file(path: Path) -> bool:
    """Return whether it holds results, a report or a position, or is where we are printing to."""
    return bool(_NAMES.fullmatch(path.name)) or _is_site_asset(path) or is_arena_output(path)


def _is_site_asset(path: Path) -> bool:
    manifest = path.parent.parent / _SITE_MANIFEST
    if path.parent.name == "assets" and os.path.isfile(manifest) and not manifest.is_symlink():
        with suppress(OSError), manifest.open("rb") as file:
            return os.fsencode(f'"assets/{path.name}"') in file.read(2048)  # They are listed first.
    return False
