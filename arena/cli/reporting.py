"""Send a tournament's report wherever the flags ask for it."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from arena.cli.show import output
from arena.formats import write_svg
from arena.storage import check_writable, output_file, write_text
from arena.tournament import (
    LESSONS,
    Comparison,
    CsvRows,
    Game,
    Plan,
    Summary,
    Tally,
    markdown,
    table,
    wording,
)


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
            check_writable(path)
        tally, rows = Tally(plan, lessons), None
        with ExitStack() as stack:
            for games in rounds:
                tally.add(games)
                if self.csv:  # Opened late, so that a run that cannot start leaves the old file.
                    rows = rows or CsvRows(stack.enter_context(output_file(self.csv)), plan)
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
            write_text(self.markdown, markdown(summary), "a")
        if self.svg:
            width = 72 + sum(len(standing.bot) for standing in summary.standings) // 2
            write_svg(
                self.svg, lambda canvas: table.show_standings(summary, canvas), "arena", width
            )
