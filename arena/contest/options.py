"""The options of a contest, which are those of a tournament and a few more."""

from pathlib import Path

from arena.game import BadOption
from arena.runs import RunKind, RunOptions
from arena.storage import FileKind, FolderKind, OutputPlaces


class ContestOptions(RunOptions, kw_only=True, frozen=True):
    """Each is named as its flag is."""

    entries: Path | None = None
    from_: str | None = None  # Python keeps the word `from` for itself.
    adapter: Path | None = None
    no_analysis: bool = False
    new_round: bool = False
    grades: Path | None = None
    feedback: Path | None = None
    pseudonyms: bool | None = None  # By default, as the contest last did.

    def outputs(self, kind: RunKind) -> OutputPlaces:
        handouts: OutputPlaces = {FileKind.GRADES: self.grades, FolderKind.FEEDBACK: self.feedback}
        return {**super().outputs(kind), **handouts}

    def refuse_if_any(self, remedy: str) -> None:
        """Raise `BadOption` if an option is set that only a contest has."""
        for name in self.__struct_fields__[len(RunOptions.__struct_fields__) :]:
            if getattr(self, name):
                raise BadOption(f"`{name}` is for a contest{remedy}")
