"""List the files and folders at the top of a download, which is a folder or a zip file."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple, Protocol
from zipfile import ZipFile

from arena.contest.finding import is_paper
from arena.contest.labels import read_label
from arena.contest.unpacking import (
    Members,
    Unpacker,
    extract,
    is_folder,
    is_zip,
    members_of,
    open_zip,
)
from arena.game import BadInput, harmless
from arena.players import (
    PROJECT_FILES,
    holds_output,
    is_environment,
    is_litter,
    is_output_file,
    made_once,
)

MOST_ITEMS = 20_000
_WRAPPERS = 3
_OTHER_ARCHIVE = re.compile(r".*\.(tar|tgz|gz|bz2|xz|7z|rar)", re.IGNORECASE)


class Item(Protocol):
    """A file or a folder at the top of a download."""

    @property
    def name(self) -> str: ...

    @property
    def is_folder(self) -> bool: ...

    @property
    def is_own(self) -> bool:
        """Whether it is the organiser's own: a virtual environment, or what the arena wrote."""

    def holds(self, name: str) -> bool: ...

    def inside(self) -> list["Item"]: ...

    def fetch(self, unpacker: Unpacker) -> Path:
        """Return where it is on disk, once it has been unpacked if need be."""


class Download(NamedTuple):
    """What a download holds, and the name of the folder that holds it."""

    name: str
    items: list[Item]


@contextmanager
def open_download(path: Path) -> Iterator[Download]:
    """Open a download, and look inside whatever only wraps it. Raises `BadInput`."""
    with ExitStack() as stack:
        try:
            download = _unwrapped(path, stack)
        except OSError as error:
            raise BadInput(f"cannot read the entries in {path}: {error.strerror}") from None
        if len(download.items) > MOST_ITEMS:
            raise BadInput(f"{path} is over the limit of {MOST_ITEMS:,} files and folders")
        yield download


def is_skipped(item: Item) -> bool:
    """Return whether an item that no course site has labelled is surely not an entry."""
    if item.name.startswith((".", "~$")) or is_litter(item.name):
        return True
    return item.is_own or (not item.is_folder and is_paper(item.name))


def _unwrapped(path: Path, stack: ExitStack) -> Download:
    if os.path.isfile(path) and not is_zip(path.name):
        advice = "unpack it, and give" if _OTHER_ARCHIVE.fullmatch(path.name) else "give"
        raise BadInput(f"{path} is a file; {advice} the folder or the zip file of the entries")
    is_packed = os.path.isfile(path)
    download = _zipped(path, stack) if is_packed else _opened(OnDisk(path.resolve()))
    for _ in range(_WRAPPERS):
        kept = [item for item in download.items if read_label(item.name) or not is_skipped(item)]
        if len(kept) != 1 or read_label((only := kept[0]).name):
            break
        if only.is_folder and not any(map(only.holds, PROJECT_FILES)):
            inner = _opened(only)
        elif isinstance(only, OnDisk) and is_zip(only.name) and os.path.isfile(only.path):
            inner = _zipped(only.path, stack)
        else:
            break
        if not (is_packed or _is_a_class(inner)):  # It is the contest's only entry.
            break
        download = inner
    return download


def _is_a_class(download: Download) -> bool:
    return download.name.endswith("-submissions") or any(
        read_label(item.name) for item in download.items
    )


def _opened(folder: Item) -> Download:
    return Download(folder.name, folder.inside())


def _zipped(path: Path, stack: ExitStack) -> Download:
    archive = stack.enter_context(open_zip(path, str(path)))
    members = members_of(archive)
    if any(member.parts[0] in ("/", "//", "..") for member in members):
        raise BadInput(f"{harmless(str(path))} holds a path that leads outside it")
    return _opened(_Zipped(path.stem, archive, path.resolve(), members))


@dataclass(frozen=True)
class OnDisk:
    """An `Item` in a folder. One that is a link is never followed."""

    path: Path

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def is_folder(self) -> bool:
        return os.path.isdir(self.path) and not self.path.is_symlink()

    @property
    def is_own(self) -> bool:
        if not self.is_folder:
            return not self.path.is_symlink() and is_output_file(self.path)
        # A student's folder may hold their own results too, beside their work.
        has_work = any(map(self.holds, (".git", "src", *PROJECT_FILES))) or any(
            self.path.glob("*.py")
        )
        return not has_work and (is_environment(self.path) or holds_output(self.path))

    def holds(self, name: str) -> bool:
        return self.is_folder and os.path.lexists(self.path / name)

    def inside(self) -> list[Item]:
        return [OnDisk(path) for path in islice(self.path.iterdir(), MOST_ITEMS + 1)]

    def fetch(self, unpacker: Unpacker) -> Path:
        if self.path.is_symlink():
            raise BadInput("it is a link; put the bot itself there")
        return self.path


@dataclass(frozen=True)
class _Zipped:
    """An `Item` in a zip file. It is unpacked by itself, so that no other can spoil it."""

    name: str
    archive: ZipFile
    source: Path
    members: Members  # By their paths inside the item. The item itself has the empty path.
    is_own = False

    @property
    def is_folder(self) -> bool:
        return any(path.parts or is_folder(member) for path, member in self.members.items())

    def holds(self, name: str) -> bool:
        return any(path.parts[:1] == (name,) for path in self.members)

    def inside(self) -> list[Item]:
        groups: defaultdict[str, Members] = defaultdict(dict)
        for path, member in self.members.items():
            if path.parts:
                groups[path.parts[0]][PurePosixPath(*path.parts[1:])] = member
        return [_Zipped(name, self.archive, self.source, group) for name, group in groups.items()]

    def fetch(self, unpacker: Unpacker) -> Path:
        place = PurePosixPath() if self.is_folder else PurePosixPath(self.name)
        named = {place / path: member for path, member in self.members.items()}
        members = unpacker.count(named, "the submission")
        facts = [
            (one.filename, one.date_time, one.file_size, one.CRC, one.external_attr)
            for one in members.values()
        ]
        unpack = partial(extract, self.archive, members, "the submission")
        return made_once(unpack, "downloaded", str(self.source), self.name, facts) / place
