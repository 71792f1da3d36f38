"""Write the files that a run was asked for."""

from collections.abc import Callable

from arena.reports.charts import LineChart
from arena.reports.document import Document
from arena.reports.markdown import as_markdown
from arena.reports.terminal import write_picture
from arena.runs import RunKind, RunOptions, read_progress
from arena.storage import FolderKind, write_pages, write_text


def write_report(
    options: RunOptions,
    kind: RunKind,
    document: Document,
    site: Callable[[], dict[str, str]],
    picture: LineChart | None = None,
) -> None:
    """Write `document` as Markdown and as a picture, and the pages that `site` returns.

    A `picture` takes the place of the document's.
    """
    if options.markdown:
        write_text(options.markdown, as_markdown(document), "a")
    if options.svg and picture:
        write_text(options.svg, picture.svg())
    elif options.svg:
        write_picture(options.svg, document)
    if options.html:
        write_pages(options.html, FolderKind(kind.command), site())
        read_progress(options.progress).note(f"The site starts at {options.html / 'index.html'}")
