"""Read zip files that strangers made, within limits."""

import io
import stat
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from arena.game import BadInput, harmless
from arena.players import is_litter

UNPACKED_MB = 256  # For all the zip files of one entry together, as is the number of files.
UNPACKED_FILES = 10_000
ZIP_DEPTH = 3  # Zip files inside each other, without the download itself.
LISTING_MB = 32  # A zip file's own list of its files, which is read at once.

_MOST_PARTS = 30
_ENCRYPTED, _UTF_8 = 0x1, 0x800  # A member's flags.
_DAMAGE = BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError, OverflowError

Members = dict[PurePosixPath, ZipInfo]
"""Files in a zip file, by their paths."""


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def open_zip(file: io.RawIOBase | io.BytesIO, shown: str) -> ZipFile:
    """Open a zip file, which messages call `shown`. Raises `BadInput`."""
    with damage_reported(shown):
        return ZipFile(_SmallReads(file))


def members_of(archive: ZipFile) -> Members:
    """Return the files and folders of a zip file. Links are left out."""
    return {
        path: member
        for member in archive.infolist()
        if not stat.S_ISLNK(member.external_attr >> 16) and (path := _path_of(member)).parts
    }


def is_folder(member: ZipInfo) -> bool:
    return member.filename.endswith(("/", "\\"))


class ZipBudget:
    """Counts all the zip files of one entry against the same limits."""

    def __init__(self) -> None:
        self._bytes = self._files = 0

    def count(self, members: Mapping[PurePosixPath, ZipInfo], shown: str) -> Members:
        """Return the members that are worth unpacking. Raises `BadInput` if they may not be."""
        environments = {path.parent for path in members if path.name == "pyvenv.cfg"}
        wanted = {}
        for path, member in members.items():
            if path.is_absolute() or ".." in path.parts:
                raise BadInput(
                    f"{harmless(shown)} holds a path that leads outside it; zip it again"
                )
            if len(path.parts) > _MOST_PARTS:
                raise BadInput(f"{harmless(shown)} holds folders over {_MOST_PARTS} deep")
            is_wanted = environments.isdisjoint(path.parents) and not is_folder(member)
            if is_wanted and not any(map(is_litter, path.parts)):
                wanted[path] = _readable(member, shown)
        self._files += len(wanted) + len({folder for path in wanted for folder in path.parents})
        self._bytes += sum(member.file_size for member in wanted.values())
        if self._files > UNPACKED_FILES:
            raise BadInput(f"it unpacks to over the limit of {UNPACKED_FILES:,} files and folders")
        if self._bytes > UNPACKED_MB * 2**20:
            raise BadInput(f"it unpacks to over the limit of {UNPACKED_MB} MB")
        return wanted


def _readable(member: ZipInfo, shown: str) -> ZipInfo:
    """Python puts no limit on the memory that it takes to undo the rarer kinds of compression."""
    if member.flag_bits & _ENCRYPTED:
        raise BadInput(f"{harmless(shown)} has a password; zip it again without one")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadInput(f"{harmless(shown)} is compressed in an unusual way; zip it with Deflate")
    return member


def _path_of(member: ZipInfo) -> PurePosixPath:
    """macOS writes UTF-8 without saying so, and PowerShell writes backslashes."""
    name = member.filename
    if not member.flag_bits & _UTF_8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return PurePosixPath(name.replace("\\", "/"))


@contextmanager
def damage_reported(shown: str) -> Iterator[None]:
    """Turn a failure to read a file, which messages call `shown`, into `BadInput`."""
    try:
        yield
    except BadInput:
        raise
    except (*_DAMAGE, ValueError):
        raise BadInput(f"{harmless(shown)} is damaged, or is not a zip file") from None
    except OSError as error:
        raise BadInput(f"cannot read {harmless(shown)}: {error.strerror}") from None


class _SmallReads(io.BufferedReader):
    """A file that refuses a huge read, which `ZipFile` makes only for its list of members."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > LISTING_MB * 2**20:
            raise BadInput(f"a zip file's list of its files is over the limit of {LISTING_MB} MB")
        return super().read(size)
