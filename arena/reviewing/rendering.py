"""A review in a terminal, as Markdown, as a picture and as a web page."""

import io
from pathlib import Path

from rich.console import Console
from rich.text import Text

from arena.formats import parse_position, write_svg
from arena.game import harmless
from arena.reviewing import wording
from arena.reviewing.summary import Review
from arena.tournament import Axis, markdown, table
from arena.tournament import wording as tournament_wording
from arena.web import render

_WIDTH = 110


def show_review(review: Review, console: Console) -> None:
    _show_kinds(review, console)
    console.print()
    console.print(Text(wording.positions_heading(review), "bold" if review.positions else ""))
    for mistake in review.positions:
        console.print(Text(wording.mistake(review, mistake)), soft_wrap=True)
        if mistake.file:
            console.print(Text(f"  {harmless(mistake.file, 4000)}", "cyan"), soft_wrap=True)
    table.show_faults(review.first_faults, console)


def as_text(review: Review) -> str:
    text = io.StringIO()
    show_review(review, Console(file=text, width=_WIDTH, force_jupyter=False, color_system=None))
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def write_picture(path: Path, review: Review) -> None:
    write_svg(path, lambda canvas: _show_kinds(review, canvas), "arena review", _WIDTH)


def as_markdown(review: Review) -> str:
    plain = markdown.plain
    blocks = [f"### {plain(wording.title(review))}", f"**{plain(wording.gap(review))}**"]
    if review.kinds:
        blocks += [markdown.table(wording.kinds(review)), plain(wording.KEY)]
    blocks += map(plain, [*review.remarks, *map(tournament_wording.fault, review.first_faults)])
    blocks.append(plain(wording.positions_heading(review)) + ":" * bool(review.positions))
    if review.positions:
        items = (f"- {plain(wording.mistake(review, one))}" for one in review.positions)
        blocks.append("\n".join(items))
    return "\n\n".join(blocks) + "\n"


def as_page(review: Review) -> str:
    """Return a page that stands alone.

    It may be published, so it holds neither the seed nor a file.
    """
    ends = [end for kind in review.kinds for end in kind.interval]
    return render(
        "review.html",
        review=review,
        wording=wording,
        axis=Axis(min([0.0, *ends]), max([0.01, *ends])),
        views=[parse_position(mistake.position) for mistake in review.positions],
    )


def _show_kinds(review: Review, console: Console) -> None:
    console.print(Text(wording.title(review), "bold"), soft_wrap=True)
    console.print(Text(wording.gap(review)), soft_wrap=True)
    if review.kinds:
        console.print()
        console.print(table.plain_table(wording.kinds(review), names=0))
        console.print(Text(wording.KEY, "dim"))
    for remark in review.remarks:
        console.print(Text(remark))
