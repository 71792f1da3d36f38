"""A summary as Markdown, for a CI job's summary page."""

import re

from arena.game import harmless
from arena.tournament.report import wording
from arena.tournament.summary import Comparison, Summary


def markdown(summary: Summary) -> str:
    warning = wording.sameness(summary)
    blocks = [f"> {plain(warning)}"] if warning else []
    blocks.append(f"### {plain(wording.title(summary))}")
    if isinstance(summary, Comparison):
        blocks.append(f"**{plain(summary.sentence)}**")
    if summary.standings:
        blocks.append(table(wording.standings(summary)))
    if head_to_head := wording.head_to_head(summary):
        rows, key = head_to_head
        blocks += [table(rows), plain(key)]
    blocks += map(plain, wording.findings(summary))
    blocks += (plain(wording.not_started(entry)) for entry in summary.not_started)
    items = [(wording.fault(first), first.command) for first in summary.first_faults]
    if len(summary.standings) <= wording.FEW_BOTS:
        items += [(wording.lesson(lost), lost.command) for lost in summary.lessons]
    if items:
        lines = (f"- {plain(text)}{command and ': ' + code(command)}" for text, command in items)
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) + "\n"


def table(rows: list[list[str]]) -> str:
    lines = ["| " + " | ".join(map(plain, row)) + " |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])


def plain(text: str) -> str:
    """Escape whatever could start markup, a link, an emoji or a list."""
    text = harmless(text, 1000).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    special = r"[\\`*_\[\]|~#!$@]|:(?=\S)|(?<=www)\.|^[-+](?= |-)|(?<=\d)[.)](?= \S)"
    return re.sub(special, r"\\\g<0>", text)


def code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {harmless(text, 4000)} {fence}"
