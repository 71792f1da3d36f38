"""`arena diff`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from arena.cli import flags


def diff(
    directory: flags.Results,
    new: Annotated[str, Argument(help="The name of the bot that you changed.")],
    old: Annotated[str, Argument(help="The name of the bot to hold it against.")],
    limit: Annotated[int, Option(min=1, help="How many positions.")] = 10,
    save: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="Where to save them.", show_default="DIR/diff/NEW-vs-OLD"),
    ] = None,
    run: flags.Run = None,
    json: flags.Json = False,
) -> None:
    """Find where NEW parted from OLD with a worse move, and save the costliest positions.

    Example: arena diff results mybot exact --save positions
    """
    from arena.cli.show import output
    from arena.cli.show.reports import show_how_to_check
    from arena.reports import show_document
    from arena.reviews import diff

    found = diff(directory, new, old, run=run, limit=limit, save=save)
    if json:
        output.print_json(found.as_json())
    else:
        show_document(found.document(), output.console())
        show_how_to_check("BOT", [parting.mistake for parting in found.partings], found.first_click)
