"""Render a document in a terminal, as plain text, and as a picture of the terminal."""

import io
import textwrap
from functools import partial
from itertools import takewhile
from pathlib import Path

from msgspec import structs
from rich import box
from rich.bar import Bar as RichBar
from rich.console import Console, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from arena.formats import write_svg
from arena.game import harmless_lines
from arena.players import short_name
from arena.reports.diagram import BoardDiagram
from arena.reports.document import (
    Attachment,
    Block,
    Card,
    Document,
    Figures,
    Heading,
    Intervals,
    Names,
    Output,
    Sentence,
    ShellCommand,
    Table,
    Tone,
)

_BAR = 48
_STYLES = {
    Tone.QUIET: "dim",
    Tone.STRONG: "bold",
    Tone.GOOD: "bold green",
    Tone.WARNING: "yellow",
    Tone.BAD: "red",
}


def show_document(document: Document, console: Console) -> None:
    _line(console, document.heading, "bold")
    for block in document.blocks:
        _show(block, console, "")


def as_text(document: Document) -> str:
    text = io.StringIO()
    show_document(document, Console(file=text, width=120, force_jupyter=False, color_system=None))
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def write_picture(path: Path, document: Document) -> None:
    """Draw all that comes before the first heading. Of a card, that is only its title."""
    opening = takewhile(lambda block: not isinstance(block, Heading), document.blocks)
    blocks = [Card(one.title, tone=one.tone) if isinstance(one, Card) else one for one in opening]
    tables = ([one.header, *one.rows] for one in blocks if isinstance(one, Table))
    widths = (
        sum(2 + max(map(len, column)) for column in zip(*rows, strict=True)) for rows in tables
    )
    picture = structs.replace(document, blocks=blocks, seed="")
    write_svg(path, partial(show_document, picture), "arena", max([90, *widths]))


def _show(block: Block, console: Console, indent: str) -> None:
    match block:
        case Heading(text):
            console.print()
            _line(console, text, "bold")
        case Sentence(text, tone):
            _line(console, indent + text, _STYLES.get(tone, ""))
        case Names() | Figures():
            _line(console, indent + str(block))
        case Table():
            console.print()
            console.print(_table(block))
        case Intervals():
            console.print()
            console.print(_intervals(block, ascii_only=console.options.ascii_only))
        case BoardDiagram():
            _line(console, textwrap.indent(str(block), indent))
        case Output():
            _line(console, "\n".join(f"{indent}| {line}" for line in block.lines), "dim")
        case ShellCommand(text) | Attachment(path=str(text)):
            _line(console, f"  {text}", "cyan")
        case Card(title, blocks, tone):
            console.print()
            _line(console, title, _STYLES.get(tone, ""))
            for inner in blocks:
                _show(inner, console, "  ")


def _line(console: Console, text: str, style: str = "") -> None:
    """Leave the wrapping to a terminal, so that a command can be copied. A picture cannot wrap."""
    console.print(Text(harmless_lines(text, 4000), style), soft_wrap=not console.record)


def _table(block: Table) -> RichTable:
    table = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, heading in enumerate(block.header):
        is_name = column == block.names
        table.add_column(Text(heading), justify="left" if is_name else "right", overflow="fold")
    for index, (first, *rest) in enumerate(block.rows):
        is_part = index in block.parts
        table.add_row(Text("  " * is_part + first), *map(Text, rest), style="dim" * is_part)
    return table


def _intervals(block: Intervals, *, ascii_only: bool) -> RichTable:
    grid, axis = RichTable.grid(padding=(0, 1)), block.axis
    for bar in block.bars:
        begin, end = (_BAR * axis.place(edge) / 100 for edge in bar.interval)
        begin = min(begin, _BAR - 1)
        end = max(end, begin + 1)
        drawn: RenderableType = RichBar(_BAR, begin, end, width=_BAR, color="green")
        if ascii_only:
            drawn = Text((" " * int(begin)).ljust(round(end), "#").ljust(_BAR))
        grid.add_row(Text(short_name(bar.label), overflow="fold"), "|", drawn, "|")
    low, high = (f"{100 * end:.1f}{block.unit}" for end in axis)
    grid.add_row("", "", Text(low + high.rjust(_BAR - len(low)), "dim"), "")
    return grid
