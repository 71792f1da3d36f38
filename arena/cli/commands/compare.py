"""`arena compare`."""

from typing import Annotated, Any

import typer
from typer import Argument, Option

from arena.cli import flags, run_flags
from arena.cli.exits import Exit


@run_flags.sharing(*run_flags.ALL)
def compare(
    new: Annotated[str, Argument(help=f"The bot that you changed. {flags.BOT_HELP}")],
    old: Annotated[str, Argument(help="The bot to hold it against.")],
    no_worse_than: Annotated[
        float | None, Option(metavar="POINTS", help="Pass unless NEW is this many points worse.")
    ] = None,
    boards: Annotated[
        int | None, Option(min=1, help="Give up after this many.", show_default="20000")
    ] = None,
    **options: Any,
) -> None:
    """Play until it is clear whether NEW is better than OLD.

    Exits 0 if it is, 1 if it is worse, and 3 if the boards ran out first.

    Example: arena compare . git:HEAD --score expected
    """
    from arena.cli.show.reports import for_library, show_verdict
    from arena.stats import Verdict
    from arena.tournament import compare

    report = compare(new, old, no_worse_than=no_worse_than, boards=boards, **for_library(options))
    show_verdict(report, (new, old), options)
    codes = {Verdict.PASS: Exit.DONE, Verdict.FAIL: Exit.FAILED, Verdict.UNDECIDED: Exit.UNDECIDED}
    raise typer.Exit(codes[report.verdict])
