"""Sum up a run's games, and write the files that were asked for."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from msgspec import structs

from arena.formats import write_svg
from arena.storage import check_outputs, output_file, write_text
from arena.tournament.csv_rows import CsvRows
from arena.tournament.game import Game
from arena.tournament.plan import Plan
from arena.tournament.report.markdown import markdown
from arena.tournament.results import Results
from arena.tournament.site.folder import check_folder
from arena.tournament.site.pages import write_site
from arena.tournament.summary import Summary
from arena.tournament.tally import LESSONS, Tally

_FILES = "csv", "markdown", "svg", "positions"


@dataclass(kw_only=True)
class ReportFiles:
    """Where a report goes."""

    csv: Path | None = None
    markdown: Path | None = None
    svg: Path | None = None
    html: Path | None = None
    positions: Path | None = None

    def check(self, inputs: Iterable[Path | str]) -> None:
        """Refuse, before long work, a path that cannot be written or that holds one of `inputs`."""
        # Markdown is only appended, so a project's own README may take it.
        kept = (path for path in inputs if not str(path).endswith(".md") or not self.markdown)
        check_outputs({name: getattr(self, name) for name in _FILES}, kept)
        if self.html:
            check_folder(self.html)

    def summarise(
        self,
        plan: Plan,
        rounds: Iterable[list[Game]],
        *,
        lessons: int = LESSONS,
        only: str | None = None,
    ) -> Summary:
        """Take boards until they end or decide a comparison. `only` is the one bot to report on."""
        tally, rows = Tally(plan, lessons), None
        with ExitStack() as stack:
            for games in rounds:
                tally.add(games)
                if self.csv:  # Opened late, so that a run that cannot start leaves the old file.
                    rows = rows or CsvRows(stack.enter_context(output_file(self.csv)), plan, only)
                    rows.add(games)
                if tally.is_over:
                    break
        return _feedback(tally.summary(), only) if only else tally.summary()

    def write(self, summary: Summary, plan: Plan, results: Results | None) -> None:
        """Only a site needs `results`."""
        if self.markdown:
            write_text(self.markdown, markdown(summary), "a")
        if self.svg:
            from arena.tournament.report.table import picture_width, show_standings

            width = picture_width(summary)
            write_svg(self.svg, lambda canvas: show_standings(summary, canvas), "arena", width)
        if self.html and results:
            write_site(self.html, results, plan, summary.boards)


def _feedback(summary: Summary, name: str) -> Summary:
    """What concerns one bot, and nothing of the others' games."""
    return structs.replace(
        summary,
        standings=[standing for standing in summary.standings if standing.bot == name],
        pairs=[pair for pair in summary.pairs if name in (pair.bot, pair.other)],
        lessons=[lesson for lesson in summary.lessons if lesson.bot == name],
        first_faults=[first for first in summary.first_faults if first.bot == name],
        not_started=[entry for entry in summary.not_started if entry.bot == name],
    )
