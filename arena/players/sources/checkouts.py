"""A project or a file as it was at a commit, checked out in the cache."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, msgpack, structs

from arena.game import BadInput, Unavailable, harmless
from arena.players.sources.cache import cached_folder
from arena.players.sources.digests import digest_files
from arena.players.sources.git import Revision, check_out
from arena.players.sources.project import Project, is_project, read_settings, settings_for
from arena.players.sources.project_files import describe, included_files, own_files

_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


def project_at(revision: Revision, shown: str, note: Callable[[str], None]) -> Project:
    """Return the project, not yet built. What a commit cannot hold is taken from the work tree."""
    project = _checked_out(revision, shown, borrowed=[])
    home = Path(project.home)
    wanted = included_files(home, project.settings) if home.is_dir() else []
    borrowed = [name for name in wanted if name not in project.files]
    taken = [project.settings.python] if "/" in project.settings.python else []
    taken += borrowed if len(borrowed) < 4 else [f"{len(borrowed):,} included files"]
    if taken:
        note(harmless(f"{shown} takes {', '.join(taken)} from the work tree."))
    return (
        _checked_out(revision, shown, [home / name for name in borrowed]) if borrowed else project
    )


def _checked_out(revision: Revision, shown: str, borrowed: list[Path]) -> Project:
    """Return the checkout.

    Each set of `borrowed` files gets its own, so that none is ever stale.
    """
    repository = Path(revision.repository)
    names = [str(path.relative_to(repository)) for path in borrowed]
    with cached_folder("commit", *revision, digest_files(repository, names)) as cached:
        tree, known = cached / "tree", cached / "project"
        with suppress(OSError, DecodeError):  # It is new, or a bot has changed its own files.
            project = msgpack.decode(known.read_bytes(), type=Project)
            if digest_files(Path(project.source), project.files) == project.digest:
                return project
        shutil.rmtree(tree, ignore_errors=True)
        check_out(repository, revision.commit, tree)
        for name in names:
            (tree / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(repository / name, tree / name)
        broken = _keep_links_inside(tree, repository)
        project = _project_in(revision, tree, shown)
        _require_whole(project, broken, shown)
        known.write_bytes(msgpack.encode(project))
        return project


def _keep_links_inside(tree: Path, repository: Path) -> list[Path]:
    """Point each link that leads into the work tree at the commit's own file instead.

    Returns the links for which the commit has no such file.
    """
    broken = []
    links = [path for path in tree.rglob("*") if path.is_symlink()]
    for link in links:
        target = link.readlink()
        # The last step is not followed, since the commit may have another link there.
        place = Path(os.path.realpath(link.parent / target.parent), target.name)
        if place.is_relative_to(repository) and not place.is_relative_to(tree):
            link.unlink()
            link.symlink_to(own := tree / place.relative_to(repository))
            broken += [] if os.path.lexists(own) else [link]
    return broken


def _require_whole(project: Project, broken_links: list[Path], shown: str) -> None:
    source = Path(project.source)
    for link in broken_links:
        if link.is_relative_to(source):
            raise BadInput(
                f"in {harmless(shown)}, {harmless(str(link.relative_to(source)))} links to a file "
                "in the work tree that the commit does not hold; commit that file, or `include` it"
            )
    for name in project.files:
        with (source / name).open("rb") as file:
            if file.read(len(_LFS_POINTER)) == _LFS_POINTER:
                raise Unavailable(
                    f"in {harmless(shown)}, {harmless(name)} is only a Git LFS pointer; run "
                    "`git lfs install` and `git lfs fetch --all`, or give actions/checkout "
                    "`lfs: true`"
                )


def _project_in(revision: Revision, tree: Path, shown: str) -> Project:
    path, here = tree / revision.path, tree / revision.here
    if path.is_file():
        # It runs where it would have run then, so it finds that commit's data files.
        source = here if path.is_relative_to(here) else path.parent
        settings = settings_for(str(path.relative_to(source)))
    elif is_project(path):
        source, settings = path, read_settings(path, shown)
    else:
        raise BadInput(
            f"{harmless(shown)} holds no arena.toml, bot.py, bot.js or bot; commit one, or name "
            "the bot's file or folder, as in git:HEAD:mybot.py"
        )
    project = describe(source, settings, own_files(source, settings, None))
    return structs.replace(project, home=str(revision.repository / source.relative_to(tree)))
