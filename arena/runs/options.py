"""The options of a run, which the Python API and the commands share, and their checks."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from arena.game import (
    MEMORY_MB,
    MOVE_SECONDS,
    STARTUP_SECONDS,
    Allowance,
    BadOption,
    harmless,
    validation_problem,
)
from arena.runs.plan import RunKind
from arena.storage import FileKind, FolderKind, OutputPlaces

_Seconds = Annotated[float, Meta(ge=0.001, le=1e300)]

# Each field of an `Allowance`, and the option that sets it.
ALLOWANCE_OPTIONS = {
    "move_seconds": "move_time",
    "startup_seconds": "startup_time",
    "memory_mb": "memory",
    "game_seconds": "game_time",
    "sandbox": "sandbox",
}


class RunOptions(Struct, kw_only=True, frozen=True):
    """A run's options, each named as its flag is. `docs/api.md` says what they do."""

    level: str | None = None
    boards: Annotated[int, Meta(ge=1)] | None = None
    seed: str | int | None = None
    start: Any = None
    first_click: str = "zero"
    no_guess: bool = False
    boards_from: Path | None = None
    score: str = "cleared"
    move_time: _Seconds = MOVE_SECONDS
    game_time: _Seconds | None = None
    startup_time: _Seconds = STARTUP_SECONDS
    memory: Annotated[int, Meta(ge=16, le=2**30)] = MEMORY_MB
    sandbox: bool | None = None  # By default, only in a contest.
    jobs: Annotated[int, Meta(ge=1, le=1024)] | None = None
    scheduler: str | None = None
    out: Path | None = None
    afresh: list[str] | str | None = None
    reuse: list[str] | str | None = None
    resume: bool | None = None  # By default, it stops and asks if that would matter.
    csv: Path | None = None
    markdown: Path | None = None
    svg: Path | None = None
    html: Path | None = None
    progress: Any = False
    games: bool = True

    @property
    def allowance(self) -> Allowance:
        fields = {field: getattr(self, name) for field, name in ALLOWANCE_OPTIONS.items()}
        return Allowance(**fields)._replace(sandbox=bool(self.sandbox))

    def outputs(self, kind: RunKind) -> OutputPlaces:
        """Return where a run of that kind writes, as `check_outputs` takes it."""
        return {
            FileKind.GAMES: self.csv,
            FileKind.MARKDOWN: self.markdown,
            FileKind.PICTURE: self.svg,
            FolderKind(kind.command): self.html,
            FolderKind.RESULTS: self.out,
        }


_Options = TypeVar("_Options", bound=RunOptions)


def read_options(given: Mapping[str, Any], kind: type[_Options]) -> _Options:
    """Check the options.

    Raises `BadOption` for one that is unknown, or of the wrong type or range.
    """
    for name in given.keys() - kind.__struct_fields__:
        known = ", ".join(kind.__struct_fields__)
        raise BadOption(f"{harmless(name)} is not an option of this run; the options are {known}")
    try:
        options = msgspec.convert(given, kind, dec_hook=_as_path)
    except msgspec.ValidationError as error:
        name, _, problem = validation_problem(error).partition(":")
        raise BadOption(f"`{name}`:{problem}") from None
    if options.resume and not options.out:
        raise BadOption("`resume` carries on a saved run; give its folder as `out`")
    return options


def _as_path(kind: type, value: Any) -> Path:
    try:
        return Path(value)
    except TypeError:
        raise TypeError(f"Expected a path, got {type(value).__name__}") from None
