"""Decide, before any work is done, whether a command may write where it was told to.

An output replaces only an empty file, or an earlier output of its own kind. What is private stays
out of the folder of a site, whichever of the two comes first.
"""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from arena.game import BadInput, BadOption, harmless
from arena.storage.file_kinds import FileKind, file_id, file_kind, is_printed_to
from arena.storage.files import check_writable
from arena.storage.folders import FolderKind, check_pages, folder_kind, site_around

OutputPlaces = Mapping[FileKind | FolderKind, Path | None]

# A name with one of these suffixes promises a format. Any other name suits any file.
_FORMAT_SUFFIXES = {
    *(suffix for kind in FileKind for suffix in kind.suffixes),
    *(".eps", ".gif", ".jpeg", ".jpg", ".pdf", ".png", ".webp"),
    *(".docx", ".npy", ".ods", ".parquet", ".xls", ".xlsx", ".gz", ".zip"),
    *(".lock", ".sqlite", ".sqlite-journal", ".sqlite-shm", ".sqlite-wal"),
}

_PRIVATE_NAMES = {
    "results.sqlite": "results",
    "arena-contest.json": "a contest's secret",
    "arena.sqlite": "a server's data",
}


def check_outputs(outputs: OutputPlaces, inputs: Iterable[Path | str] = ()) -> None:
    """Refuse a place that cannot be written, or where something would be lost or published.

    `outputs` has all that one command writes, and `inputs` are the files that it reads.
    """
    places = {kind: path for kind, path in outputs.items() if path and not _is_stream(path)}
    sites = [
        path
        for kind, path in places.items()
        if isinstance(kind, FolderKind) and not kind.is_private
    ]
    read = set(filter(None, map(file_id, inputs)))
    for kind, path in places.items():
        if isinstance(kind, FileKind):
            _check_file(path, kind, read)
        elif kind is not FolderKind.RESULTS:
            check_pages(path, kind, kind.fixed_pages)
        if kind.is_private:
            check_private_place(path, sites)
    for site in sites:
        _check_public_folder(site)
    _check_distinct(places)
    for kind, path in places.items():
        if kind is not FolderKind.RESULTS:  # Opening its database is that folder's check.
            check_writable(path if isinstance(kind, FileKind) else path / "index.html")


def _check_file(path: Path, kind: FileKind, inputs: set[tuple[int, int]]) -> None:
    option, name = kind.option, harmless(str(path), 1000)
    real = Path(os.path.realpath(path))
    if problem := _why_it_is_kept(real, kind, inputs):
        if not option:
            raise BadInput(
                f"that would write over {name}, which {problem}. Choose another name, "
                "or delete that file."
            )
        raise BadOption(
            f"`{option}` would write over {name}, which {problem}. "
            f"Is the file name after `{option}` missing? If not, choose another name, "
            "or delete that file."
        )
    if real.suffix.lower() in _FORMAT_SUFFIXES.difference(kind.suffixes):
        raise BadOption(
            f"`{option}` does not write {real.suffix} files; "
            f"give it a name that ends in {kind.suffixes[0]}, and not {name}"
        )


def _why_it_is_kept(path: Path, kind: FileKind, inputs: set[tuple[int, int]]) -> str | None:
    if file_id(path) in inputs:
        return "this command reads"
    if not os.path.isfile(path) or not path.stat().st_size:
        return None
    found = file_kind(path)
    if found is None and kind is FileKind.MARKDOWN and _takes_markdown(path):
        return None
    if found is kind and kind is not FileKind.RECORD:  # A record may be a game's only copy.
        return None
    return f"is {found.words}" if found else f"is not {kind.words}"


def _takes_markdown(path: Path) -> bool:
    """Return whether it is a Markdown file or a CI job's summary, to which a report is appended."""
    is_summary = file_id(path) == file_id(os.environ.get("GITHUB_STEP_SUMMARY", ""))
    return is_summary or path.suffix.lower() in FileKind.MARKDOWN.suffixes


def _check_distinct(places: Mapping[FileKind | FolderKind, Path]) -> None:
    taken: dict[str, str] = {}
    for kind, path in places.items():
        files = [path] if isinstance(kind, FileKind) else [path / one for one in kind.fixed_pages]
        for file in files:
            if (other := taken.setdefault(os.path.realpath(file), kind.option)) != kind.option:
                raise BadOption(
                    f"`{other}` and `{kind.option}` name the same file; give each its own"
                )


def _is_stream(path: Path) -> bool:
    """Return whether `path` is a pipe, a terminal or our own output, and so is safe to write to."""
    with suppress(OSError):
        return path.is_fifo() or path.is_char_device() or is_printed_to(path)
    return False


def check_private_place(path: Path, sites: Iterable[Path] = ()) -> None:
    """Refuse a place in a site that is there, or in one of the `sites` that are to be written."""
    place = Path(os.path.realpath(path))
    planned = (site for site in sites if place.is_relative_to(os.path.realpath(site)))
    if site := next(planned, None) or site_around(path):
        raise BadInput(
            f"{path} is private, and would be published with the site in {site}; "
            "keep it outside that folder"
        )


def _check_public_folder(site: Path) -> None:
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
