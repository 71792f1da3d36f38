"""A file or a folder that was handed in, which may be on disk or inside a zip file."""

import io
import os
import shutil
import stat
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZipFile, ZipInfo

from arena.contest.zip_files import (
    Members,
    ZipBudget,
    damage_reported,
    is_folder,
    members_of,
    open_zip,
)
from arena.game import BadInput
from arena.players import ENTRY_MB, DiskShare, digest_file, entry_files, made_once

MOST_ITEMS = 20_000  # At the top of a download.
_ITSELF = PurePosixPath()

Files = dict[PurePosixPath, "Item"]
"""An entry's files, by the paths that they have in it."""


@dataclass(frozen=True)
class Item:
    """A file or a folder. One that is a link is never taken for a folder."""

    path: Path  # It may lead into zip files.
    archive: ZipFile | None = None  # The zip file that it is in.
    members: Members = field(default_factory=dict)  # What that holds, by the paths in this item.

    @property
    def name(self) -> str:
        return self.path.name

    @cached_property
    def is_folder(self) -> bool:
        if self.archive:
            return any(path.parts or is_folder(member) for path, member in self.members.items())
        return os.path.isdir(self.path) and not self.path.is_symlink()

    @property
    def is_executable(self) -> bool:
        mode = self._member.external_attr >> 16 if self.archive else self.path.stat().st_mode
        return bool(mode & stat.S_IXUSR)

    @property
    def size(self) -> int:
        return self._member.file_size if self.archive else self.path.stat().st_size

    @cached_property
    def children(self) -> dict[str, "Item"]:
        if not self.archive:
            return {path.name: Item(path) for path in islice(self.path.iterdir(), MOST_ITEMS + 1)}
        groups: defaultdict[str, Members] = defaultdict(dict)
        for path, member in self.members.items():
            if path.parts:
                groups[path.parts[0]][PurePosixPath(*path.parts[1:])] = member
        return {name: Item(self.path / name, self.archive, one) for name, one in groups.items()}

    def holds(self, name: str) -> bool:
        if self.archive:
            return name in self.children
        return self.is_folder and os.path.lexists(self.path / name)

    def open(self) -> IO[bytes]:
        return self.archive.open(self._member) if self.archive else self.path.open("rb")

    def as_folder(self, stack: ExitStack, shown: str) -> "Item":
        """Open this zip file until `stack` closes. Messages call it `shown`."""
        file: io.BytesIO | io.FileIO
        with damage_reported(shown):
            if self.archive:
                self.files(ZipBudget(), shown)  # It is read whole, so it must be within the limits.
                file = io.BytesIO(self.archive.read(self._member))
            else:
                file = stack.enter_context(io.FileIO(self.path))
        archive = stack.enter_context(open_zip(file, shown))
        return Item(self.path, archive, members_of(archive))

    def files(self, budget: ZipBudget, shown: str) -> Files:
        """Return the files in a folder. A file has itself, under the empty path."""
        if self.archive:
            wanted = budget.count(self.members, shown).items()
            return {
                path: Item(self.path / path, self.archive, {_ITSELF: one}) for path, one in wanted
            }
        if self.is_folder:
            return {PurePosixPath(name): Item(self.path / name) for name in entry_files(self.path)}
        if self.path.is_symlink() or not self.path.is_file():
            raise BadInput("it is a link, or not a regular file; put the bot itself there")
        return {_ITSELF: self}

    @property
    def _member(self) -> ZipInfo:
        return self.members[_ITSELF]

    @property
    def version(self) -> object:
        """This changes whenever the file does."""
        if self.archive:
            return str(self.path), self._member.date_time, self.size, self._member.CRC
        return digest_file(self.path)


def copied(files: Files) -> Path:
    """Return a folder of the cache that holds `files`. The same files get the same folder."""
    if sum(item.size for item in files.values()) > ENTRY_MB * 2**20:
        raise BadInput(f"it is over the limit of {ENTRY_MB} MB for an entry")
    facts = [(str(name), files[name].is_executable, files[name].version) for name in sorted(files)]
    return made_once(partial(_copy, files), "entry", facts)


def _copy(files: Files, folder: Path) -> None:
    """No file in a zip file can be longer than it claims to be."""
    DiskShare(folder).refuse_over(item.size for item in files.values())
    for name, item in files.items():
        target = folder / name
        with damage_reported(str(name)):
            target.parent.mkdir(parents=True, exist_ok=True)
            with item.open() as source, target.open("wb") as file:
                shutil.copyfileobj(source, file)
        if item.is_executable:
            target.chmod(0o755)
