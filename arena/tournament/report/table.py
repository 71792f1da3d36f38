"""A summary as rich tables. Names are always `Text`, so that none is read as markup."""

import io
from collections.abc import Iterator

from rich import box
from rich.bar import Bar
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from arena.game import harmless, harmless_lines
from arena.players import short_name
from arena.tournament.report import wording
from arena.tournament.summary import BotStanding, Comparison, FirstFault, Summary

_BAR = 24


def as_text(summary: Summary) -> str:
    text = io.StringIO()
    console = Console(file=text, width=100, force_jupyter=False, color_system=None)
    show_standings(summary, console)
    show_details(summary, console, lessons=False)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def picture_width(summary: Summary) -> int:
    """Return the columns in which the tables fit."""
    names = sorted(len(standing.bot) for standing in summary.standings)[-wording.FEW_BOTS :]
    return 80 + sum(names) // 2


def show_standings(summary: Summary, console: Console) -> None:
    if warning := wording.sameness(summary):
        console.print(Text(f"{warning}\n", "yellow"))
    console.print(Text(wording.title(summary), "bold"), soft_wrap=True)
    for table in _tables(summary, console):
        console.print()
        console.print(table)
    for line in wording.findings(summary):
        console.print(Text(line))
    if isinstance(summary, Comparison):
        console.print(Text(summary.sentence, "bold"))


def show_details(summary: Summary, console: Console, *, lessons: bool) -> None:
    """Print what to look into. Each command stays on one line, so that it can be copied."""
    for entry in summary.not_started:
        console.print(Text(f"\n{entry.bot} did not play:", "red"), soft_wrap=True)
        for line in wording.reason_lines(entry):
            console.print(Text(f"  | {line}", "dim"), soft_wrap=True)
    show_faults(summary.first_faults, console)
    if lessons and len(summary.standings) > wording.FEW_BOTS:
        console.print("\nFor one bot's rivals and the boards that it lost, add --bot NAME.")
    elif lessons and summary.lessons:
        console.print(Text("\nBoards that one bot lost and another cleared", "bold"))
        for lost in summary.lessons:
            console.print(Text(wording.lesson(lost)), soft_wrap=True)
            _show_command(lost.command, console)


def show_faults(faults: list[FirstFault], console: Console) -> None:
    for first in faults:
        console.print(Text(f"\n{harmless(wording.fault(first), 500)}", "red"), soft_wrap=True)
        for line in harmless_lines(first.stderr).splitlines()[-6:]:
            console.print(Text(f"  | {line}", "dim"), soft_wrap=True)
        _show_command(first.command, console)


def _show_command(command: str, console: Console) -> None:
    if command:  # A contest's feedback has none, since it would hold the seed.
        console.print(Text(f"  {harmless(command, 4000)}", "cyan"), soft_wrap=True)


def _tables(summary: Summary, console: Console) -> Iterator[RenderableType]:
    if not summary.standings:  # The feedback of an entry that did not play.
        return
    yield plain_table(wording.standings(summary), names=1)

    low = min(standing.score_interval[0] for standing in summary.standings)
    high = max(standing.score_interval[1] for standing in summary.standings)
    bars = Table.grid(padding=(0, 1))
    for standing in summary.standings:
        bar = _bar(standing, low, high, ascii_only=console.options.ascii_only)
        bars.add_row(Text(short_name(standing.bot), overflow="fold"), "|", bar, "|")
    bars.add_row("", "", Text(f"{low:<{_BAR}.1%}{high:>{_BAR}.1%}", "dim"), "")
    yield bars

    if head_to_head := wording.head_to_head(summary):
        rows, key = head_to_head
        yield plain_table(rows, names=0)
        yield Text(key, "dim")


def plain_table(rows: list[list[str]], names: int) -> Table:
    """Return a table whose column number `names` is aligned left, and the others right."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, heading in enumerate(rows[0]):
        is_name = column == names
        table.add_column(Text(heading), justify="left" if is_name else "right", overflow="fold")
    for row in rows[1:]:
        table.add_row(*map(Text, row))
    return table


def _bar(standing: BotStanding, low: float, high: float, *, ascii_only: bool) -> RenderableType:
    """Return the standing's interval, on a scale from `low` to `high`."""
    width = 2 * _BAR
    begin, end = (width * (edge - low) / (high - low) for edge in standing.score_interval)
    begin = min(begin, width - 1)
    end = max(end, begin + 1)
    if ascii_only:
        return Text((" " * int(begin)).ljust(round(end), "#").ljust(width))
    return Bar(width, begin, end, width=width, color="green")
