"""What a BOT argument means."""

import os
import re
from collections.abc import Callable
from enum import StrEnum, auto
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from arena.players.sources.project import Project

Bot = str | os.PathLike[str] | Callable[..., Any]


class BotKind(StrEnum):
    """Where a bot comes from. Each comment says what its `BotSpec` has as its target."""

    BUNDLED = auto()  # `module:attribute`, from one of our own entry points.
    PLUGIN = auto()  # `module:attribute`, from another package's entry point.
    FILE = auto()  # The path of a `.py` file.
    COMMAND = auto()  # Its words.
    FUNCTION = auto()  # Nothing, for a function or a class in the caller's own process.
    PROJECT = auto()  # Its folder.
    COMMIT = auto()  # A `Revision`.
    ENTRY = auto()  # The file or folder that was handed in to a contest, and its main file.


class BotCode(Struct, frozen=True, omit_defaults=True):
    """How to start a bot, and which files are listed for it.

    Every kind of BOT is resolved into one of these, once. Whatever starts, confines or
    ships a bot goes by this, and never by its kind.
    """

    entry: str = ""  # For Python: a `.py` file, `module` or `module:attribute`.
    pickle: bytes = b""  # For a function or a class.
    command: tuple[str, ...] = ()  # For a program that speaks JSON lines.
    project: Project | None = None
    beside: tuple[str, ...] = ()  # A lone `.py` file and its modules, by their paths in its folder.
    named: tuple[str, ...] = ()  # Its other files, which stay where they are.
    installed: str = ""  # For a bot that every machine must have installed, a hash of its files.
    bundled: bool = False  # It is ours, so it may run in our process.
    has_run: bool = False  # It has started once already, so a failure to start is only a fault.
    outage_stops_play: bool = False  # If not, an outage that it reports is only a fault.

    @property
    def is_python(self) -> bool:
        """Whether it is a function or a class that we call, and not a program that reads lines."""
        return not self.command

    @property
    def folder(self) -> str | None:
        """Where its own files are on the machine on which it plays."""
        if self.project:
            return self.project.folder
        return str(Path(self.entry).parent) if self.beside else None

    @property
    def own_files(self) -> dict[str, Path]:
        """The files that go wherever the bot goes, by their paths in its folder."""
        if self.project:
            return {name: Path(self.project.source, name) for name in self.project.files}
        return {name: Path(self.entry).parent / name for name in self.beside}


class BotSpec(Struct, frozen=True, omit_defaults=True):
    """A bot by name. A plan stores it, so fields are only added."""

    name: str
    kind: BotKind
    target: tuple[str, ...]
    typed: str  # The argument, without its name.
    parameters: tuple[str, ...] = ()  # Each `key=value`, as typed.
    resolved: BotCode | None = None  # A project, a commit or an entry has it once it is prepared.
    withheld: tuple[str, ...] = ()  # The packages of ours that the sandbox hides from an entry.

    @property
    def code(self) -> BotCode:
        assert self.resolved, f"{self.name} has not been prepared"
        return self.resolved

    @property
    def commit(self) -> str | None:
        """The hash of the commit that a `git:REV` stood for."""
        return self.target[1] if self.kind is BotKind.COMMIT else None

    @property
    def lasting(self) -> str:
        """The argument in a form that still names this bot after the next commit."""
        return at_commit(self.typed, self.commit)

    @property
    def stopping(self) -> str | None:
        """Its name, if play stops when it reports an outage."""
        return self.name if self.code.outage_stops_play else None

    @property
    def settings(self) -> tuple[tuple[str, ...], ...]:
        """All that decides how it plays, apart from its files."""
        # These kinds are known by their files, wherever those are and whichever commit has them.
        places = {BotKind.PROJECT: 1, BotKind.ENTRY: 1, BotKind.COMMIT: 2}.get(self.kind, 0)
        return self.target[places:], self.parameters, self.withheld

    def with_code(self, **changes: Any) -> "BotSpec":
        return structs.replace(self, resolved=structs.replace(self.code, **changes))

    def outline(self) -> "BotSpec":
        """Return the bot without its code, which is enough to name it in a stored plan."""
        return structs.replace(self, resolved=None)


def at_commit(typed: str, commit: str | None) -> str:
    """Return a BOT with any `git:REV` in it replaced by the hash of `commit`."""
    return re.sub(r"(?<=git:)[^:\s'\"]+", commit[:12], typed, count=1) if commit else typed
