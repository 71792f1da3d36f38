"""Keep what is private out of the folder of a site, whichever of the two comes first."""

import os
from collections.abc import Iterable
from pathlib import Path

from arena.game import BadInput
from arena.storage.file_kinds import file_kind
from arena.storage.folders import FolderKind, folder_kind, site_around

_PRIVATE_NAMES = {
    "results.sqlite": "results",
    "arena-contest.json": "a contest's secret",
    "arena.sqlite": "a server's data",
}


def check_private_place(path: Path, sites: Iterable[Path] = ()) -> None:
    """Refuse a place in a site that is there, or in one of the `sites` that are to be written."""
    place = Path(os.path.realpath(path))
    planned = (site for site in sites if place.is_relative_to(os.path.realpath(site)))
    if site := next(planned, None) or site_around(path):
        raise BadInput(
            f"{path} is private, and would be published with the site in {site}; "
            "keep it outside that folder"
        )


def check_public_folder(site: Path) -> None:
    """Refuse a folder that has anything private in it, at any depth."""
    for folder, _, names in os.walk(site):
        if folder_kind(Path(folder)) is FolderKind.FEEDBACK:
            raise _would_publish(site, Path(folder), "feedback")
        for path in (Path(folder, name) for name in names):
            if path.name in _PRIVATE_NAMES:
                raise _would_publish(site, path, _PRIVATE_NAMES[path.name])
            if (kind := file_kind(path)) and kind.is_private:
                raise _would_publish(site, path, kind.words)


def _would_publish(site: Path, path: Path, words: str) -> BadInput:
    return BadInput(
        f"{path} is private ({words}), and would be published with a site in {site}; "
        "choose another folder for the site"
    )
