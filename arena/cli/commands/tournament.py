"""`arena tournament`."""

from typing import Any

from arena.cli import flags, run_flags


@run_flags.sharing(*run_flags.ALL, run_flags.contest, run_flags.handouts)
def tournament(bots: flags.Bots = None, **options: Any) -> None:
    """Play bots on the same boards, rank them, and say which gaps are real.

    Example: arena tournament mybot.py exact --score expected --out results
    """
    from arena.api import run_tournament
    from arena.cli.show.reports import for_library, show

    named = bots or ([] if options["entries"] else flags.DEFAULT_BOTS)
    show(run_tournament(named, **for_library(options)), as_json=options["json"])
