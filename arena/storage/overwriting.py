"""Decide, before any work is done, whether a command may write where it was told to.

An output replaces only an empty file, or an earlier output of its own kind.
"""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from arena.game import BadOption, harmless
from arena.storage.file_kinds import FileKind, file_id, file_kind, is_printed_to
from arena.storage.file_writing import check_writable
from arena.storage.folders import FolderKind, check_pages
from arena.storage.privacy import check_private_place, check_public_folder

OutputPlaces = Mapping[FileKind | FolderKind, Path | None]

# A name with one of these suffixes promises a format. Any other name suits any file.
_FORMAT_SUFFIXES = {
    *(suffix for kind in FileKind for suffix in kind.suffixes),
    *(".eps", ".gif", ".jpeg", ".jpg", ".pdf", ".png", ".webp"),
    *(".docx", ".npy", ".ods", ".parquet", ".xls", ".xlsx", ".gz", ".zip"),
    *(".lock", ".sqlite", ".sqlite-journal", ".sqlite-shm", ".sqlite-wal"),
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
        check_public_folder(site)
    _check_distinct(places)
    for kind, path in places.items():
        if kind is not FolderKind.RESULTS:  # Opening its database is that folder's check.
            check_writable(path if isinstance(kind, FileKind) else path / "index.html")


def _check_file(path: Path, kind: FileKind, inputs: set[tuple[int, int]]) -> None:
    option, name = kind.option, harmless(str(path), 1000)
    real = Path(os.path.realpath(path))
    if problem := _why_it_is_kept(real, kind, inputs):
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
