"""`arena report`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from arena.cli import flags


def report(
    directory: Annotated[Path, Argument(metavar="DIR", help="The --out of a tournament.")],
    losses: Annotated[
        int, Option(min=0, help="For each bot, how many boards to list that another cleared.")
    ] = 5,
    json: flags.Json = False,
    csv: flags.Csv = None,
    markdown: flags.Markdown = None,
    svg: flags.Svg = None,
) -> None:
    """Report on the last run in DIR again, and list boards worth a look.

    Example: arena report results --markdown summary.md
    """
    from arena.cli.reporting import Report
    from arena.cli.show import output
    from arena.tournament import read_results, rounds

    report = Report(json, csv, markdown, svg)
    with read_results(directory) as (results, plan):
        summary = report.summarise(plan, rounds(plan, results, None), losses)
    report.publish(summary, lessons=True)
    if summary.boards < plan.boards and plan.margin is None:
        output.note(f"The run has finished {summary.boards:,} of its {plan.boards:,} boards.")
