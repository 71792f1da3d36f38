"""What a BOT argument means."""

import os
from collections.abc import Callable
from enum import StrEnum, auto
from typing import Any

from msgspec import Struct, structs

from arena.players.sources.project import Project

Bot = str | os.PathLike[str] | Callable[..., Any]


class BotKind(StrEnum):
    """Where a bot comes from. Each comment says what its `BotSpec` has as its target."""

    BUNDLED = auto()  # `module:attribute`. It is ours, so it may run in our process.
    PLUGIN = auto()  # `module:attribute`, from another package's entry point.
    FILE = auto()  # The path of a `.py` file.
    COMMAND = auto()  # Its words.
    FUNCTION = auto()  # The hash of a function or a class in the caller's own process.
    PROJECT = auto()  # Its folder.
    COMMIT = auto()  # A `Revision`.
    ENTRY = auto()  # The path of a file or a folder that was handed in to a contest.


class BotSpec(Struct, frozen=True, omit_defaults=True):
    """A bot by name. A plan stores it, so fields are only added."""

    name: str
    kind: BotKind
    target: tuple[str, ...]
    typed: str  # The argument, without its name.
    parameters: tuple[str, ...] = ()  # Each `key=value`, as typed.
    pickle: bytes = b""  # A function's.
    project: Project | None = None  # Once a project, a commit or an entry is prepared.

    @property
    def is_python(self) -> bool:
        """Whether it is a function or a class that we call, and not a program that reads lines."""
        return (
            bool(self.project.settings.entry) if self.project else self.kind is not BotKind.COMMAND
        )

    def outline(self) -> "BotSpec":
        """The bot without its code: enough to name it in a stored plan, but not to start it."""
        return structs.replace(self, pickle=b"", project=None)
