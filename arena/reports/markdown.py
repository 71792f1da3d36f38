"""Render a document as Markdown, for a CI job's summary page."""

import re
import textwrap

from arena.game import harmless
from arena.reports.diagram import BoardDiagram
from arena.reports.document import (
    Attachment,
    Block,
    Card,
    Document,
    Figures,
    Heading,
    Names,
    Output,
    Sentence,
    ShellCommand,
    Table,
    Tone,
)


def as_markdown(document: Document) -> str:
    blocks = [f"### {_plain(document.heading)}", *map(_block, document.blocks)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"#### {_plain(text)}"
        case Sentence(text, tone):
            return _plain(text) if tone in (Tone.PLAIN, Tone.QUIET) else f"**{_plain(text)}**"
        case Names() | Figures():
            return _plain(str(block))
        case Table(header, rows):
            lines = [_row(row, is_part=index in block.parts) for index, row in enumerate(rows)]
            return "\n".join([_row(header), "|" + "---|" * len(header), *lines])
        case BoardDiagram():
            return _fenced(str(block))
        case Output():
            return _fenced("\n".join(block.lines))
        case ShellCommand(text) | Attachment(path=str(text)):
            return _code(text)
        case Card(title, blocks):
            inside = "\n\n".join(filter(None, map(_block, blocks)))
            return f"- {_plain(title)}\n\n{textwrap.indent(inside, '  ')}".rstrip()
    return ""


def _row(cells: list[str], *, is_part: bool = False) -> str:
    return f"| {'&emsp;' * is_part}{' | '.join(map(_plain, cells))} |"


def _fenced(text: str) -> str:
    fence = "``" + _fence_for(text)
    return f"{fence}text\n{text}\n{fence}" if text.strip() else ""


def _plain(text: str) -> str:
    """Escape whatever could start markup, a link, an emoji or a list."""
    text = harmless(text, 1000).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    special = r"[\\`*_\[\]|~#!$@]|:(?=\S)|(?<=www)\.|^[-+](?= |-)|(?<=\d)[.)](?= \S)"
    return re.sub(special, r"\\\g<0>", text)


def _code(text: str) -> str:
    return f"{_fence_for(text)} {harmless(text, 4000)} {_fence_for(text)}"


def _fence_for(text: str) -> str:
    return "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
