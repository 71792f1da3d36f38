"""Remember which files a bot writes, and how it left them.

A bot that appends to a log and reads it back is still the same bot afterwards. So a file that it
wrote counts by a *mark*, and not by its content, for as long as nobody else changes it. In a run
that only reads such a file, such as weights that the bot trained earlier, the content counts too.
"""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress

from msgspec import DecodeError, Struct, msgpack

from arena.players.sources.cache import cache_place, cached_folder
from arena.players.sources.digests import Stamp, digest_file, stamp
from arena.players.sources.spec import BotSpec
from arena.storage import locked, write_atomically

OWN = "written by the bot"
_HOLDING = ", holding "


def with_content(mark: str, content: str) -> str:
    """Return the digest of a marked file whose content counts."""
    return f"{mark}{_HOLDING}{content}"


def without_content(digest: str) -> str:
    """Return the mark of a marked file. Any other digest is returned as it is."""
    return digest.partition(_HOLDING)[0]


class _File(Struct, array_like=True):
    """A file that a bot has written."""

    left: Stamp | None  # How the bot left it, or None if the bot deleted it.
    mark: str = OWN  # What stands for its content. It changes each time someone else edits it.


class WrittenFiles:
    """The files that one bot has written on this machine, whatever its parameters were."""

    def __init__(self, bot: BotSpec) -> None:
        self._key = "written", *bot.target
        self._place = cache_place(*self._key)

    def marks(self) -> dict[str, str]:
        """Return each file's mark, by its path.

        A mark stands in for content, and begins with `OWN`.
        """
        return {path: file.mark for path, file in self._read().items()}

    def in_use(self) -> AbstractContextManager[None]:
        """Hold this while a process of the bot may be writing, so that none of that is an edit."""
        return locked(self._place / "in-use", wait=True, shared=True)

    def record(self, paths: Iterable[str]) -> None:
        """Note that the bot has left these files as they are now."""
        with self._editing() as files:
            for path in paths:
                files[path] = _File(stamp(path), files[path].mark if path in files else OWN)

    def notice_edits(self) -> None:
        """Before the bot starts, give a new mark to each file that is not as it left it."""
        if not self._read():
            return
        with suppress(OSError), ExitStack() as stack:  # The lock is refused if the bot is running.
            stack.enter_context(locked(self._place / "in-use", wait=False))
            files = stack.enter_context(self._editing())
            for path, file in list(files.items()):
                if (now := stamp(path)) is None and file.left:
                    del files[path]
                elif now != file.left:
                    files[path] = _File(now, f"{OWN} after the edit {digest_file(path)}")

    def _read(self) -> dict[str, _File]:
        try:
            return msgpack.decode((self._place / "files").read_bytes(), type=dict[str, _File])
        except (OSError, DecodeError):
            return {}

    @contextmanager
    def _editing(self) -> Iterator[dict[str, _File]]:
        with cached_folder(*self._key) as folder:
            yield (files := self._read())
            write_atomically(folder / "files", msgpack.encode(files))
