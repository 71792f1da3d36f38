"""What `arena entries` prints."""

from rich import box
from rich.table import Table
from rich.text import Text

from arena.cli.show import output
from arena.contest import EntryReport
from arena.game import counted, harmless


def show_entries(report: EntryReport) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in "Name", "ID", "Late", "Files", "Plays":
        table.add_column(heading, overflow="fold")
    for row in report.entries:
        files = "\n".join(map(harmless, row.files))
        plays = harmless(row.bot) or Text("nothing", "red")
        table.add_row(row.name, harmless(row.id), "yes" if row.late else "", files, plays)
    console = output.console()
    console.print(table)
    for name, why in report.skipped.items():
        console.print(f"Skipped {harmless(name)}: {why}", style="dim", soft_wrap=True)
    problems = [row for row in report.entries if row.problem]
    for row in problems:
        console.print(f"{row.name} will not play: {harmless(row.problem, 1000)}", soft_wrap=True)
    source = f"Read as a {report.site} download" if report.site else "Read from the list"
    students, ready = len(report.entries), len(report.entries) - len(problems)
    console.print(f"{source}: {counted(students, 'student')}, {ready:,} with a bot.", style="bold")
