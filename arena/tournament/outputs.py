"""Write the files that a run was asked for."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from arena.formats import write_svg
from arena.storage import FileKind, FolderKind, OutputPlaces, output_file, write_text
from arena.tournament.game_rows import GameRows
from arena.tournament.plan import Plan
from arena.tournament.progress import RunProgress
from arena.tournament.report.markdown import markdown
from arena.tournament.results import Results
from arena.tournament.site.pages import write_site
from arena.tournament.site.redaction import for_entrants
from arena.tournament.summary import Summary


@dataclass(kw_only=True)
class ReportFiles:
    """Where a report goes."""

    csv: Path | None = None
    markdown: Path | None = None
    svg: Path | None = None
    html: Path | None = None
    positions: Path | None = None

    def places(self, site: FolderKind) -> OutputPlaces:
        """Return what `check_outputs` takes, where `html` is for that kind of site."""
        return {
            FileKind.GAMES: self.csv,
            FileKind.MARKDOWN: self.markdown,
            FileKind.PICTURE: self.svg,
            FileKind.TRAINING_DATA: self.positions,
            site: self.html,
        }

    @contextmanager
    def rows(self, *, keep: bool = False, only: str | None = None) -> Iterator[GameRows]:
        """Open what takes each game's row: the CSV file, and with `keep` a list."""
        with ExitStack() as stack:
            path = self.csv
            open_csv = (lambda: stack.enter_context(output_file(path))) if path else None
            yield GameRows(open_csv, keep=keep, only=only)

    def write(
        self, summary: Summary, plan: Plan, results: Results | None, progress: RunProgress
    ) -> None:
        """Write the reports.

        Only a site needs `results`. A contest's files are safe for its entrants.
        """
        if plan.contest:
            summary = for_entrants(summary, plan)
        if self.markdown:
            write_text(self.markdown, markdown(summary), "a")
        if self.svg:
            from arena.tournament.report.table import picture_width, show_standings

            width = picture_width(summary)
            write_svg(self.svg, lambda canvas: show_standings(summary, canvas), "arena", width)
        if self.html and results:
            write_site(self.html, results, plan, summary.boards, progress)
