"""`arena review`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from arena.cli import flags, run_flags


@run_flags.sharing(*run_flags.ALL)
def review(
    bot: flags.Bot,
    against: Annotated[
        str, Option(metavar="BOT", help="The reference.", autocompletion=flags.complete_bot)
    ] = "lookahead",
    limit: Annotated[int, Option(min=0, metavar="N", help="How many positions to list.")] = 10,
    save: Annotated[
        Path | None,
        Option(metavar="DIR", help="Where to save them.", show_default="in --out, or positions"),
    ] = None,
    score: Annotated[
        str | None,
        Option(
            metavar="cleared|expected", help=flags.SCORE_HELP, show_default="expected, if valid"
        ),
    ] = None,
    **options: Any,
) -> None:
    """Find what each kind of decision costs a bot, and the moves to fix.

    Example: arena review mybot.py --against git:HEAD:mybot.py
    """
    from arena.cli.show.reports import for_library, show, show_how_to_check
    from arena.reviews import review

    save = save or (None if options["out"] else Path("positions"))
    report = review(bot, against, limit=limit, save=save, score=score, **for_library(options))
    show(report, as_json=options["json"])
    if not options["json"]:
        show_how_to_check(bot, report.positions, options["first_click"])
