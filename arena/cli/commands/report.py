"""`arena report`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from arena.cli import flags, run_flags


@run_flags.sharing(run_flags.reporting, run_flags.handouts)
def report(
    directory: flags.Results,
    bot: Annotated[str | None, Option(metavar="NAME", help="Only this bot's feedback.")] = None,
    run: flags.Run = None,
    runs: Annotated[bool, Option("--runs", help="List the runs in DIR instead.")] = False,
    losses: Annotated[
        int, Option(min=0, help="For each bot, how many boards to list that another cleared.")
    ] = 5,
    positions: Annotated[
        Path | None, Option(metavar="FILE.npz", help="Also save its positions, to train on.")
    ] = None,
    **options: Any,
) -> None:
    """Report on a run in DIR again, and list boards worth a look.

    Example: arena report results --markdown summary.md
    """
    from arena.api import report
    from arena.cli.show import output
    from arena.cli.show.reports import for_library, show_runs
    from arena.reports import show_document
    from arena.tournament import list_runs, standings_document

    if runs:
        show_runs(list(list_runs(directory)), as_json=options["json"])
        return
    summary = report(
        directory, run=run, bot=bot, losses=losses, positions=positions, **for_library(options)
    )
    if options["json"]:
        output.print_json(summary)
    else:
        show_document(standings_document(summary, lessons=True), output.console())
