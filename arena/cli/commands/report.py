"""`arena report`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from arena.cli import flags


def report(
    directory: flags.Results,
    bot: Annotated[str | None, Option(metavar="NAME", help="Only this bot's feedback.")] = None,
    run: flags.Run = None,
    runs: Annotated[bool, Option("--runs", help="List the runs in DIR instead.")] = False,
    losses: Annotated[
        int, Option(min=0, help="For each bot, how many boards to list that another cleared.")
    ] = 5,
    json: flags.Json = False,
    csv: flags.Csv = None,
    markdown: flags.Markdown = None,
    svg: flags.Svg = None,
    html: flags.Html = None,
    positions: Annotated[
        Path | None, Option(metavar="FILE.npz", help="Also save its positions, to train on.")
    ] = None,
    grades: flags.Grades = None,
    feedback: flags.Feedback = None,
    pseudonyms: flags.Pseudonyms = None,
) -> None:
    """Report on a run in DIR again, and list boards worth a look.

    Example: arena report results --markdown summary.md
    """
    from arena.cli.show import output
    from arena.cli.show.reports import CommandProgress, show_report, show_runs
    from arena.contest import Handouts, report
    from arena.tournament import ReportFiles, list_runs, save_positions, wording

    if runs:
        show_runs(list(list_runs(directory)), as_json=json)
        return
    files = ReportFiles(csv=csv, markdown=markdown, svg=svg, html=html, positions=positions)
    handouts = Handouts(grades=grades, feedback=feedback, pseudonyms=pseudonyms)
    summary, unplayed = report(
        directory, files, handouts, CommandProgress(), run=run, bot=bot, lessons=losses
    )
    if positions:
        output.note(save_positions(directory, positions, run=run, bot=bot))
    show_report(summary, as_json=json, lessons=True)
    if html:
        output.note(wording.site_written(html))
    if unplayed:
        total = summary.boards + unplayed
        output.note(f"The run has finished {summary.boards:,} of its {total:,} boards.")
