"""Send a tournament's report wherever the flags ask for it."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from arena.cli import output
from arena.tournament import table, wording
from arena.tournament.csv_rows import CsvRows
from arena.tournament.game import Game
from arena.tournament.markdown import markdown
from arena.tournament.plan import Plan
from arena.tournament.summary import Comparison, Summary
from arena.tournament.tally import LESSONS, Tally


@dataclass
class Report:
    as_json: bool
    csv: Path | None
    markdown: Path | None
    svg: Path | None

    def summarise(
        self, plan: Plan, rounds: Iterable[list[Game]], lessons: int = LESSONS
    ) -> Summary:
        for path in filter(None, (self.csv, self.markdown, self.svg)):
            output.check_writable(path)
        tally, rows = Tally(plan, lessons), None
        with ExitStack() as stack:
            for games in rounds:
                tally.add(games)
                if self.csv:  # Opened late, so that a run that cannot start leaves the old file.
                    rows = rows or CsvRows(stack.enter_context(output.output_file(self.csv)), plan)
                    rows.add(games)
                if tally.decided:
                    break
        return tally.summary()

    def publish(self, summary: Summary, *, lessons: bool = False) -> None:
        if self.as_json:
            output.print_json(summary)
        elif isinstance(summary, Comparison) and not lessons:
            table.show_details(summary, output.console(stderr=True), lessons=False)
            for line in wording.findings(summary):
                output.note(line)
            print(summary.sentence)
        else:
            console = output.console()
            table.show_standings(summary, console)
            table.show_details(summary, console, lessons=lessons)
        if self.markdown:
            output.write_text(self.markdown, markdown(summary), "a")
        if self.svg:
            width = 72 + sum(len(standing.bot) for standing in summary.standings) // 2
            output.write_svg(
                self.svg, lambda canvas: table.show_standings(summary, canvas), "arena", width
            )
