"""`arena sweep`."""

from typing import Annotated, Any

from typer import Option

from arena.cli import flags, run_flags


@run_flags.sharing(*run_flags.ALL, without=["boards_from"])
def sweep(
    bots: flags.Bots = None,
    level: Annotated[
        list[str] | None,
        Option(help=f"Repeat it for each level: {flags.LEVEL_HELP}", show_default="the classics"),
    ] = None,
    **options: Any,
) -> None:
    """Play bots on several levels, and give one table and a chart against mine density.

    Example: arena sweep exact constraint --level=16x16/{30,40,50,60} --html sweep
    """
    from arena.cli.show.reports import for_library, show
    from arena.tournament import sweep

    levels = level or ["beginner", "intermediate", "expert"]
    show(sweep(bots or flags.DEFAULT_BOTS, levels, **for_library(options)), as_json=options["json"])
