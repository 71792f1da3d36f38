"""Render a document as a web page, and for a notebook."""

import re
from hashlib import blake2b

from arena.reports.document import Document
from arena.reports.terminal import as_text
from arena.web import BackLink, render

_LONGEST_NAME = 50  # In characters, each of which may take four bytes.
_PLAIN_NAME = re.compile(r"[^\W_]+([ -][^\W_]+)*")


def as_page(
    document: Document,
    heading: str = "",
    *,
    assets: str | None = None,
    back: BackLink | None = None,
) -> str:
    """Return a page under `heading`, or else under the document's subject. See `render`."""
    heading = heading or document.subject
    return render("report.html", document=document, heading=heading, assets=assets, back=back)


class Shown:
    """A report of the Python API, which shows as its `document` in a terminal or a notebook."""

    __slots__ = ()

    def document(self) -> Document:
        raise NotImplementedError

    def __repr__(self) -> str:
        return as_text(self.document())

    def _repr_html_(self) -> str:
        return render("notebook.html", document=self.document())


def page_name(name: str) -> str:
    """Return the name of a bot's page, without `.html`. It depends only on the bot's name."""
    if len(name) <= _LONGEST_NAME and _PLAIN_NAME.fullmatch(name):
        return name.replace(" ", "_")
    words = re.sub(r"\W+", "-", name)[-_LONGEST_NAME:].strip("-")
    return f"{words or 'bot'}--{blake2b(name.encode(), digest_size=4).hexdigest()}"
