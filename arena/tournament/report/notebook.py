"""A summary as the HTML that a notebook shows."""

from arena.tournament.report import wording
from arena.tournament.summary import Comparison, Summary
from arena.web import render


def as_html(summary: Summary) -> str:
    return render(
        "notebook.html",
        warning=wording.sameness(summary),
        title=wording.title(summary),
        standings=wording.standings(summary),
        head_to_head=wording.head_to_head(summary),
        findings=[
            *wording.findings(summary),
            *map(wording.not_started, summary.not_started),
            *map(wording.fault, summary.first_faults),
        ],
        sentence=summary.sentence if isinstance(summary, Comparison) else None,
    )
