"""Put the files of a submission together in one folder, with its zip files unpacked."""

from functools import partial
from pathlib import Path, PurePosixPath

from arena.contest.finding import Found, NoBot, find_bot, find_code, lone_bot
from arena.contest.labels import own_name
from arena.contest.submissions import Submission
from arena.contest.unpacking import ZIP_DEPTH, Unpacker, extract, is_zip, members_of, open_zip
from arena.game import BadInput
from arena.players import ENTRY_MB, SCRIPT_SUFFIXES, copy_files, digest_file, entry_files, made_once

ADAPTER_STEM = "arena_adapter"  # The name of the adapter's copy in each entry.

Files = dict[str, Path]
"""Files on disk, by the paths that they are to have in the entry."""


def gather(submission: Submission, adapter: Path | None) -> Found:
    """Return a submission's bot, or the adapter among the submission's files.

    Whatever must be renamed, unpacked or added to is copied into the cache, so the download is
    never written to. Raises `BadInput` or `OSError`.
    """
    gatherer = _Gatherer(adapter)
    paths = [item.fetch(gatherer.unpacker) for item in submission.items]
    if not submission.labels:
        return gatherer.search(paths[0])
    uploads = [pair for pair in zip(submission.labels, paths, strict=True) if pair[0].is_upload]
    if not uploads:
        raise BadInput("it is only text or a link, and no file was handed in")
    files: Files = {}
    for label, path in uploads:  # A later upload replaces an earlier one of the same name.
        if path.is_dir():
            files |= {name: path / name for name in entry_files(path)}
        elif (name := own_name(label)) not in ("", ".", ".."):
            files[name] = path
            if not name.lower().endswith((*SCRIPT_SUFFIXES, ".zip")):
                files[label.file] = path  # For data, `part-1.npz` may be its own name.
    if uploads[1:] and (found := gatherer.whole_attempt(files, uploads[-1][1])):
        return found
    is_in_place = len(uploads) == 1 and paths[0].is_dir() and len(paths) == 1
    return gatherer.search(paths[0] if is_in_place else _copied(files))


class _Gatherer:
    """Searches one submission, and unpacks its zip files for as long as it finds no bot."""

    def __init__(self, adapter: Path | None) -> None:
        self.unpacker = Unpacker()
        self._adapter = adapter

    def search(self, path: Path, *, guess: bool = True) -> Found:
        if not path.is_dir():
            if not (self._adapter or is_zip(path.name)):
                return lone_bot(path)
            path = _copied({path.name: path})
        for _ in range(ZIP_DEPTH + 1):
            names = entry_files(path)
            if not (zips := list(filter(is_zip, names))):
                return self._find(path, names, guess=guess)
            try:
                return self._find(path, names, guess=False)
            except NoBot:
                path = self._unpacked(path, names, zips)
        raise BadInput(f"its zip files are nested more than {ZIP_DEPTH} deep")

    def whole_attempt(self, files: Files, latest: Path) -> Found | None:
        """Return the uploads that count.

        A last zip file that holds a bot replaces all before it.
        """
        name = next((name for name, path in files.items() if path == latest), "")
        try:
            return self.search(_copied({name: latest}), guess=False) if is_zip(name) else None
        except NoBot:
            return None

    def _find(self, folder: Path, names: list[str], *, guess: bool) -> Found:
        if self._adapter is None:
            return find_bot(folder, names, guess=guess)
        root, main = find_code(folder, names), ADAPTER_STEM + self._adapter.suffix
        files = {name: root / name for name in entry_files(root)}
        return Found(_copied(files | {main: self._adapter}), main)

    def _unpacked(self, folder: Path, names: list[str], zips: list[str]) -> Path:
        """Return a copy of `folder` in which each zip file is replaced by what it holds."""
        files = {name: folder / name for name in names if not is_zip(name)}
        for name in zips:
            with open_zip(folder / name, name) as archive:
                members = self.unpacker.count(members_of(archive), name)
                unpack = partial(extract, archive, members, name)
                inner = made_once(unpack, "unpacked", digest_file(folder / name))
            place = PurePosixPath(name).parent
            files |= {str(place / path): inner / path for path in members}
        return _copied(files)


def _copied(files: Files) -> Path:
    """Return a folder of the cache that holds `files`. The same files get the same folder."""
    if not all(path.is_file() for path in files.values()):
        raise BadInput("it is not a regular file")
    if sum(path.stat().st_size for path in files.values()) > ENTRY_MB * 2**20:
        raise BadInput(f"it is over the limit of {ENTRY_MB} MB for an entry")
    facts = sorted((name, path.stat().st_mode, digest_file(path)) for name, path in files.items())
    return made_once(partial(copy_files, files), "gathered", facts)
