"""The conditions under which every entry plays, in a contest and in `check --as-entry`."""

from pathlib import Path, PurePosixPath

from msgspec import structs

from arena.contest.adapter import read_adapter
from arena.contest.bot_search import root_of
from arena.contest.entry import Entry, find_in, unpacked
from arena.contest.items import copied
from arena.game import BadInput
from arena.players import SETTINGS_FILE, BotKind, BotSpec
from arena.runs import ANALYSIS, Plan

GAME_SECONDS = 30
_CELLS_A_SECOND = 16  # A board larger than expert gets time in proportion.
_WITHHELD = "arena_bots", "arena.engine", "arena.evaluation"


class Terms:
    """How entries are run. Each argument is the option of that name."""

    def __init__(self, *, adapter: Path | None = None, no_analysis: bool = False) -> None:
        self.adapter = read_adapter(adapter) if adapter else None
        self.no_analysis = no_analysis

    def bot_in(self, entry: Entry, name: str) -> tuple[BotSpec, str]:
        """Return the entry's bot, yet to be prepared, and the student's own name for its file.

        Whatever must be renamed, unpacked or added to is copied into the cache, so the download is
        never written to. Raises `BadInput`.
        """
        with find_in(entry, self.adapter and self.adapter.path) as (everything, found):
            files, main = unpacked(everything, found)
            root = root_of(main, files, has_adapter=bool(self.adapter))
            own = {one.relative_to(root): files[one] for one in files if one.is_relative_to(root)}
            main = main.relative_to(root)
            if self.adapter:
                own, main = self.adapter.over(own), self.adapter.main
            first = entry.files[0].path
            if self.adapter or any(item.archive for item in own.values()):
                path = copied(own)
            elif all(item.path == first / root / one for one, item in own.items()):
                path = first / root
            else:
                path = first if own == {PurePosixPath(first.name): entry.files[0]} else copied(own)
        if str(path) != str(path).encode(errors="replace").decode():
            raise BadInput("its name is not valid UTF-8; rename it")
        withheld = (*_WITHHELD, ANALYSIS, "arena.proofs") if self.no_analysis else _WITHHELD
        target = str(path), "" if main.name == SETTINGS_FILE or path.is_file() else str(main)
        return BotSpec(name, BotKind.ENTRY, target, str(path), withheld=withheld), str(found)

    @property
    def unconfined(self) -> str:
        """This is the note on what cannot be withheld from entries that are not confined."""
        analysis = ", analyze, explain" if self.no_analysis else ""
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
