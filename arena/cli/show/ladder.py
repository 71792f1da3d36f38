"""What `arena ladder` prints: a bot's progress, and the standings."""

import time
from typing import Self

from rich import box
from rich.live import Live
from rich.table import Table
from rich.text import Text

from arena.cli.show import output
from arena.client import describe_standing, fetch_ladders, find_standing
from arena.game import BadInput, Level, Unavailable, counted, harmless, parse_level, percent
from arena.hosting import LadderRun
from arena.protocol import LadderInfo, Ladders

_LOG_SECONDS = 10


class LadderProgress:
    """On standard error: a live line on a terminal, and in a log a line now and then."""

    def __init__(self, name: str, games: int | None) -> None:
        self._name = name
        self._games = games
        self._console = output.console(stderr=True)
        self._live = Live(console=self._console, transient=True, redirect_stdout=False)
        self._logged_at = float("-inf")

    def __enter__(self) -> Self:
        if self._console.is_terminal:
            self._live.update(Text(f"{self._name}: playing its first game"))
            self._live.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._live.stop()

    def game_ended(self, run: LadderRun) -> None:
        line = _tally(self._name, run)
        if self._games:
            line += f", {self._games - run.played:,} to go"
        if self._console.is_terminal:
            self._live.update(Text(line))
        elif time.monotonic() >= self._logged_at + _LOG_SECONDS:
            self._logged_at = time.monotonic()
            self.note(line)

    def note(self, text: str) -> None:
        self._console.print(text, soft_wrap=True)


def outcome(run: LadderRun, server: str, name: str, *, as_json: bool) -> None:
    """Print a run's tally, and where its bot stands now. Ctrl-C is raised again afterwards."""
    say = output.note if as_json else print
    say(_tally(name, run))
    try:
        ladders = fetch_ladders(server)
    except Unavailable as error:
        if as_json and not run.interrupted:
            raise
        output.note(f"No standings: {error}")
    else:
        if as_json:
            output.print_json(ladders)
        elif run.level and (standing := find_standing(ladders, run.level, name)):
            say(f"On the ladder: {describe_standing(standing)}")
    if run.interrupted:
        raise KeyboardInterrupt


def standings(ladders: Ladders, server: str, level: Level | None, *, as_json: bool) -> None:
    """Print the standings of every ladder, or of the one for `level`."""
    chosen = [one for one in ladders.ladders if level in (None, parse_level(one.level))]
    if level and ladders.ladders and not chosen:
        levels = harmless(", ".join(one.level for one in ladders.ladders))
        raise BadInput(f"{server} has a ladder only for {levels}")
    if as_json:
        output.print_json(Ladders(chosen))
    elif not chosen:
        raise BadInput(f"{server} keeps no ladder; its operator can add --ladder LEVEL")
    else:
        console = output.console()
        for one in chosen:
            console.print(Text(f"Ladder on {harmless(one.level)}", "bold"))
            console.print(_table(one) if one.standings else "Nobody has finished a game yet.")


def _table(ladder: LadderInfo) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in "Rank", "Name", "Kind", "Games", "Cleared", "99.9% interval":
        table.add_column(heading, justify="left" if heading in ("Name", "Kind") else "right")
    for row in ladder.standings:
        table.add_row(
            str(row.rank or "-"),
            Text(harmless(row.name)),
            "bot" if row.bot else "",
            f"{row.played:,}",
            percent(row.cleared / max(row.played, 1)),
            " to ".join(map(percent, row.interval)),
        )
    return table


def _tally(name: str, run: LadderRun) -> str:
    share = f" ({percent(run.cleared / run.played)})" if run.played else ""
    return f"{name} cleared {run.cleared:,} of {counted(run.played, 'ranked game')}{share}"
