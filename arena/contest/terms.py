"""The conditions under which every entry plays, in a contest and in `check --as-entry`."""

import os
from pathlib import Path

from msgspec import Struct, structs

from arena.contest.gathering import gather
from arena.contest.submissions import Submission
from arena.game import BadInput, BadOption, harmless
from arena.players import SCRIPT_SUFFIXES, BotKind, BotSpec
from arena.tournament import Plan

GAME_SECONDS = 30
_CELLS_A_SECOND = 16  # A board larger than expert gets time in proportion.
_WITHHELD = "arena_bots", "arena.engine", "arena.evaluation"
_ANALYSIS = "arena.analysis"


class Terms(Struct, frozen=True, kw_only=True):
    """How entries are run. Each field is the option of that name."""

    adapter: Path | None = None
    no_analysis: bool = False

    def __post_init__(self) -> None:
        adapter = self.adapter
        if adapter and not (os.path.isfile(adapter) and os.access(adapter, os.R_OK)):
            raise BadOption(f"`adapter`: there is no file {harmless(str(adapter))} to read")
        if adapter and adapter.suffix not in SCRIPT_SUFFIXES:
            raise BadOption("`adapter` is a bot in one .py or .js file")

    def bot_in(self, submission: Submission, name: str) -> BotSpec:
        """Return the submission's bot, which has yet to be prepared. Raises `BadInput`."""
        try:
            path, main = gather(submission, self.adapter)
        except OSError as error:
            raise BadInput(f"cannot read it: {error.strerror}") from None
        if str(path) != str(path).encode(errors="replace").decode():
            raise BadInput("its name is not valid UTF-8; rename it")
        withheld = (*_WITHHELD, _ANALYSIS) if self.no_analysis else _WITHHELD
        return BotSpec(name, BotKind.ENTRY, (str(path), main), str(path), withheld=withheld)

    @property
    def unconfined(self) -> str:
        """This is the note on what cannot be withheld from entries that are not confined."""
        analysis = ", analyze" if self.no_analysis else ""
        return f"With no sandbox, an entry can use the bundled bots{analysis} and evaluate."


def with_game_time(plan: Plan) -> Plan:
    """Give a plan that has no limit on a game the contest's, so that no entry holds up the rest."""
    allowance = plan.allowance
    if allowance.game_seconds is not None:
        return plan
    levels = [layout.level for layout in plan.layouts or ()] or [plan.rules.level]
    cells = max(level.width * level.height for level in levels)
    seconds = float(max(GAME_SECONDS, cells // _CELLS_A_SECOND, 2 * allowance.move_seconds))
    return structs.replace(plan, allowance=allowance._replace(game_seconds=seconds))
