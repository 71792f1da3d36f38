"""The kinds of folder that commands write, and the list by which a site knows its own files."""

import os
import re
from collections.abc import Iterable, Mapping
from enum import Enum
from pathlib import Path

from msgspec import MsgspecError, json

from arena.game import BadInput
from arena.storage.file_kinds import page_has
from arena.storage.files import read_text, replace_text, write_text
from arena.storage.versions import Versioned, decode_versioned

_MANIFEST = "arena-site.json"
_FORMAT = 2
_MANIFEST_MB = 10
_OWN_NAME = re.compile(r"((bots|games|assets)/)?[\w-]+\.(html|css|js|svg)")
_ROOM_MARK = b'<meta name="arena-page" content="evening">'  # `room/results.html` has this line.


class FolderKind(Enum):
    """A kind of folder. The value of a site's kind is the command that it belongs to."""

    TOURNAMENT = "tournament"
    COMPARISON = "compare"
    SWEEP = "sweep"
    REVIEW = "review"
    ROOM = "room"
    FEEDBACK = "feedback"
    RESULTS = "results"

    @property
    def is_private(self) -> bool:
        """Whether it holds a seed or what is meant for one student. Every other kind is a site."""
        return self in (FolderKind.FEEDBACK, FolderKind.RESULTS)

    @property
    def option(self) -> str:
        return {FolderKind.FEEDBACK: "feedback", FolderKind.RESULTS: "out"}.get(self, "html")

    @property
    def words(self) -> str:
        return self.value if self.is_private else f"the site of a {self.name.lower()}"

    @property
    def fixed_pages(self) -> list[str]:
        """The files that such a folder has whoever plays, so that they can be checked early."""
        if self.is_private:
            return []
        return ["index.html", "chart.svg"] if self is FolderKind.SWEEP else ["index.html"]


class _Manifest(Versioned, frozen=True):
    """The list of the pages that the arena wrote in a folder."""

    files: list[str]
    kind: FolderKind | None = None  # Format 1 has none.


def folder_kind(folder: Path) -> FolderKind | None:
    """Return the kind of the pages in `folder`, if the arena wrote any."""
    manifest = _manifest(folder)
    return manifest.kind if manifest else None


def site_around(path: Path) -> Path | None:
    """Return the folder of a site that `path` is in, or is."""
    path = Path(os.path.realpath(path))
    for folder in path, *path.parents:
        if (kind := folder_kind(folder)) and not kind.is_private:
            return folder
    return None


def check_pages(folder: Path, kind: FolderKind, names: Iterable[str]) -> set[str]:
    """Return the arena's pages in `folder`.

    Raises `BadInput` if they are of another kind, or if one of `names` is someone else's file.
    """
    manifest = _manifest(folder)
    if manifest and manifest.kind and manifest.kind is not kind:
        raise BadInput(
            f"{folder} holds {manifest.kind.words}, which {kind.words} may not replace; "
            "choose another folder, or delete that one"
        )
    earlier = set(filter(_OWN_NAME.fullmatch, manifest.files if manifest else []))
    for name in sorted(set(names) - earlier):
        if os.path.lexists(folder / name):
            raise BadInput(f"{folder / name} is not the arena's to replace; choose another folder")
    return earlier


def write_pages(
    folder: Path, kind: FolderKind, pages: Mapping[str, str], *, keep_others: bool = False
) -> None:
    """Write the text of each of `pages` at its path, and delete the arena's other pages there."""
    earlier = check_pages(folder, kind, pages)
    kept = earlier - pages.keys() if keep_others else set()
    _list_files(folder, kind, earlier | pages.keys())  # If we are stopped now, none is forgotten.
    for name in earlier - kept:
        (folder / name).unlink(missing_ok=True)
    for name, text in pages.items():
        write_text(folder / name, text)
    _list_files(folder, kind, kept | pages.keys())


def _manifest(folder: Path) -> _Manifest | None:
    path = folder / _MANIFEST
    if not os.path.lexists(path):
        # A room's site only ever grows, so it keeps no list.
        is_room = page_has(folder / "index.html", _ROOM_MARK)
        return _Manifest(_FORMAT, ["index.html"], FolderKind.ROOM) if is_room else None
    try:
        found = decode_versioned(path, read_text(path, _MANIFEST_MB), _Manifest, _FORMAT)
    except MsgspecError:
        raise BadInput(f"{path} is not the list of a site's files; move it away") from None
    return _Manifest(_FORMAT, found.files, found.kind or _kind_in_format_1(folder, found.files))


def _kind_in_format_1(folder: Path, files: list[str]) -> FolderKind:
    if "assets/site.css" in files:
        is_tournament = page_has(folder / "index.html", b"<title>Standings \xc2\xb7")
        return FolderKind.TOURNAMENT if is_tournament else FolderKind.COMPARISON
    if "chart.svg" in files:
        return FolderKind.SWEEP
    return FolderKind.REVIEW if files == ["index.html"] else FolderKind.FEEDBACK


def _list_files(folder: Path, kind: FolderKind, names: set[str]) -> None:
    manifest = _Manifest(_FORMAT, sorted(names), kind)
    replace_text(folder / _MANIFEST, json.encode(manifest).decode() + "\n")
