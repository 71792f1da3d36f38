"""`arena entries`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from arena.cli import flags


def entries(
    download: Annotated[
        Path, Argument(metavar="DOWNLOAD", help="A folder or a zip file, or an entry list.")
    ],
    from_: flags.From = None,
    adapter: flags.Adapter = None,
    csv: Annotated[
        Path | None, Option(metavar="FILE", help="Save the entry list, to edit and to play.")
    ] = None,
    json: flags.Json = False,
) -> None:
    """Show who handed in what for a contest, and run nothing.

    Example: arena entries submissions.zip --csv entries.csv
    """
    from arena.cli.show import output
    from arena.cli.show.entries import show_entries
    from arena.contest import list_entries

    report = list_entries(download, site=from_, adapter=adapter, csv=csv)
    if json:
        output.print_json(report)
    else:
        show_entries(report)
    if csv:
        output.note(f"Wrote {csv}. Correct it if need be, and give it to --entries.")
