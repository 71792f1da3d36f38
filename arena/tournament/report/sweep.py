"""The report of a sweep: one table, with a row for each level and a column for each bot."""

import io
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from arena.game import counted, harmless
from arena.tournament.game_rows import Row
from arena.tournament.plan import Score
from arena.tournament.report import markdown, wording
from arena.tournament.report.shown import TournamentReport
from arena.tournament.summary import BotStanding, Summary

if TYPE_CHECKING:
    from rich.console import Console


class SweepReport(Struct):
    """What `sweep` returns. Its JSON form is the output of `arena sweep --json`."""

    runs: list[TournamentReport]

    @property
    def games(self) -> list[Row]:
        """A row for each game of every level."""
        return [row for run in self.runs for row in run.games]

    def show(self, console: "Console") -> None:
        from rich.text import Text

        from arena.tournament.report import table

        console.print(Text(self._title(), "bold"), soft_wrap=True)
        console.print()
        console.print(table.plain_table(sweep_rows(self.runs, self._names()), names=0))
        for line in sweep_key(self.runs), *self._remarks():
            console.print(Text(line))
        firsts = {first.bot: first for run in self.runs[::-1] for first in run.first_faults}
        table.show_faults(list(firsts.values()), console)

    def markdown(self) -> str:
        lines = map(markdown.plain, [sweep_key(self.runs), *self._remarks()])
        rows = markdown.table(sweep_rows(self.runs, self._names()))
        return "\n\n".join([f"### {markdown.plain(self._title())}", rows, *lines]) + "\n"

    def __repr__(self) -> str:
        from rich.console import Console

        text = io.StringIO()
        self.show(Console(file=text, width=120, force_jupyter=False, color_system=None))
        return "\n".join(line.rstrip() for line in text.getvalue().splitlines())

    def _title(self) -> str:
        boards, levels = counted(self.runs[0].boards, "board"), counted(len(self.runs), "level")
        return harmless(f"{boards} of each of {levels}, seed {self.runs[0].seed}")

    def _names(self) -> dict[str, str]:
        return {standing.bot: standing.bot for standing in self.runs[0].standings}

    def _remarks(self) -> Iterator[str]:
        for run in self.runs:
            yield from (f"On {run.level}, {remark}" for remark in wording.remarks(run))


def sweep_rows(runs: Sequence[Summary], names: Mapping[str, str]) -> wording.Rows:
    """Return the table's rows. `names` has the heading of each bot's column, by the bot's name."""
    rows = [["Level", *names.values()]]
    for run in runs:
        standings = {standing.bot: standing for standing in run.standings}
        rows.append([run.level, *(_cell(standings[bot]) for bot in names)])
    return rows


def sweep_key(runs: Sequence[Summary]) -> str:
    what = "expected score" if runs[0].score is Score.EXPECTED else "share of boards cleared"
    return f"Each figure is the {what}, with its 95% interval."


def _cell(standing: BotStanding) -> str:
    low, high = standing.score_interval
    return f"{standing.score:.1%} ({100 * low:.1f} to {100 * high:.1f})"
