"""Watch one process of a bot, to learn which inputs it reads and which files it writes."""

import json
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path

from arena.players.identity.inputs import (
    CHANGED,
    FILE,
    Inputs,
    digest_inputs,
    key_of,
    listed_files,
    normal_path,
)
from arena.players.identity.written import OWN, WrittenFiles, with_content, without_content
from arena.players.sources.digests import Stamp, stamp
from arena.players.sources.resolving import list_again
from arena.players.sources.spec import BotSpec

_MOST_FILES = 100_000
_LONGEST_LINE = 2**16
_TOO_MANY = f"{FILE}(more than {_MOST_FILES:,} files)"


class Witness:
    """Hears what the runner reports of a Python bot, and infers what it can of any other.

    For a confined bot, `shown` has the paths that it shares with us. It may report any path that
    it likes, so all others are ignored. Its own files are listed, and it can write to none.
    """

    def __init__(self, bot: BotSpec, shown: tuple[str, ...] | None = None) -> None:
        self._bot = bot
        self._shown = shown and tuple(f"{path}/" for path in shown)
        self._unfinished_line = b""
        self._read: dict[str, Stamp | None] = {}
        self._written: set[str] = set()
        self._untold: set[str] = set()
        self._recorded: set[str] = set()
        self._inputs: Inputs = {}
        self._files = WrittenFiles(bot)
        self._in_use: ExitStack | None = None
        if shown is None and (marks := self._files.marks()):
            self._begin_writing()
            self._recorded = set(marks)
        if shown is None and not bot.code.is_python:
            self._look_for_edits()

    def hear(self, data: bytes) -> None:
        """Take in more of the runner's lines."""
        *lines, rest = (self._unfinished_line + data).split(b"\n")
        self._unfinished_line = rest[:_LONGEST_LINE]
        for line in lines:
            with suppress(ValueError, TypeError, RecursionError):  # The bot can write there too.
                access, path, found = json.loads(line)
                self._note(access, normal_path(Path(path)), found and tuple(found))

    def news(self) -> Inputs:
        """Return the inputs that have been seen since the last call.

        Hashing them may take a while.
        """
        paths, self._untold = self._untold, set()
        for path in (paths & self._written) - self._recorded:
            if stamp(path) is None:  # It was only a scratch file.
                self._written.remove(path)
                self._read.pop(path, None)
                paths.remove(path)
        paths = {path for path in paths if path in self._read or path in self._listed}
        self._record(written := paths & self._written)
        marks = self._files.marks() if written else {}
        own = {path: marks[path] for path in written if path in marks}
        inputs = self._digest_read(paths - own.keys())
        for path, mark in own.items():
            if (key := key_of(path, self._bot.code)).startswith(FILE):
                inputs[key] = mark
        inputs, self._inputs = inputs | self._inputs, {}
        return inputs

    def end(self) -> None:
        """Record the files that the process wrote, as it left them. Call this once it has ended."""
        if self._shown is None:
            # A command's writes cannot be seen, nor can those of a native library such as SQLite.
            # So the files that appeared while the process ran count as its own.
            before, after = (listed_files(code) for code in (self._bot.code, list_again(self._bot)))
            self._recorded |= {after[key] for key in after.keys() - before.keys()}
        self._record(self._recorded | set(filter(stamp, self._written)))
        if self._in_use:
            self._in_use.close()

    @cached_property
    def _listed(self) -> set[str]:
        return set(listed_files(self._bot.code).values())

    def _digest_read(self, paths: set[str]) -> Inputs:
        keys = {path: key_of(path, self._bot.code) for path in paths}
        inputs = digest_inputs(self._bot, set(keys.values())) if keys else {}
        for path, key in keys.items():
            if key.startswith(FILE) and stamp(path) != self._read.get(path):
                mark = without_content(inputs[key])
                inputs[key] = with_content(mark, CHANGED) if mark.startswith(OWN) else CHANGED
        return inputs

    def _note(self, access: str, path: str, found: Stamp | None) -> None:
        if self._shown is not None and not (access == "read" and path.startswith(self._shown)):
            return
        if len(self._read) + len(self._written) >= _MOST_FILES:
            self._inputs[_TOO_MANY] = OWN  # No survey finds that, so the games are never reused.
        elif access == "read":
            self._read[path] = found
            self._untold.add(path)
        elif not self._is_source(access, path):
            self._begin_writing()
            self._written.add(path)
            self._untold.add(path)

    def _is_source(self, access: str, path: str) -> bool:
        """Return whether a change to this file is an edit of the bot's code, whoever made it.

        That holds for any listed module, unless the bot generates it before it reads it.
        """
        is_generated = access == "write" and path not in self._read
        return path.endswith(".py") and path in self._listed and not is_generated

    def _begin_writing(self) -> None:
        if self._in_use is None:
            self._in_use = ExitStack()
            with suppress(OSError):
                self._in_use.enter_context(self._files.in_use())

    def _record(self, paths: Iterable[str]) -> None:
        if written := set(paths):
            self._recorded |= written
            with suppress(OSError):  # With no cache to write to, the files count by their content.
                self._files.record(written)

    def _look_for_edits(self) -> None:
        """Mark the listed files that were edited during the run, which a new process may load."""
        code = self._bot.code
        is_a_copy = code.project is not None and code.project.folder != code.project.source
        for key, path in ({} if is_a_copy else listed_files(code)).items():
            if path not in self._recorded and (stamp(path) or (0, 0))[1] > code.listed_at:
                self._inputs[key] = CHANGED
