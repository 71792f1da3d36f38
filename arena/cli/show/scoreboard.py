"""Show a room's races: live bars on a terminal, and plain lines anywhere else."""

from collections.abc import Iterator
from contextlib import contextmanager

import trio
from rich import box
from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from arena.client import Client, RoomState
from arena.game import Phase, Standing, Status, counted, harmless
from arena.protocol import Result

_COLOURS = {Status.PLAYING: "cyan", Status.CLEARED: "green", Status.EXPLODED: "red"}


async def follow_race(client: Client, console: Console, *, show_commitment: bool) -> Result | None:
    """Show the race that has just begun until it is over. None if its result was missed."""
    state, race = client.state, client.state.race
    assert state.current
    rules = state.current.rules
    console.print(Text(f"Race {race} on {rules.level.name}", "bold"))
    if show_commitment:
        console.print(
            Text(f"Commitment {harmless(state.current.commitment)}", "dim"), soft_wrap=True
        )
    with _live(console) as live:
        while state.race == race and not state.over:
            if live:
                live.update(_bars(state), refresh=True)
            with trio.move_on_after(0.25):
                await client.changed()
    if state.result is None or state.result.race != race:
        return None
    width = max(len(standing.name) for standing in state.result.standings)
    for standing in state.result.standings:
        line = f"{standing.place or '-':>3}  {harmless(standing.name):<{width}}  "
        line += describe(standing, rules.level.safe_cells)
        console.print(Text(line, _COLOURS.get(standing.status, "")), soft_wrap=True)
    return state.result


def describe(standing: Standing, safe_cells: int) -> str:
    if standing.seconds is not None:
        return f"cleared in {standing.seconds:.2f} s"
    return f"{standing.status} with {standing.opened} of {safe_cells} cells open"


def show_totals(results: list[Result], console: Console) -> None:
    totals: dict[str, list[int]] = {}
    for result in results:
        for standing in result.standings:
            total = totals.setdefault(standing.name, [0, 0, 0])
            total[0] += standing.name == result.winner
            total[1] += standing.status is Status.CLEARED
            total[2] += standing.opened
    table = Table("Racer", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in "Wins", "Cleared", "Cells opened":
        table.add_column(heading, justify="right")
    for name, total in sorted(totals.items(), key=lambda item: item[1], reverse=True):
        table.add_row(Text(harmless(name)), *map(str, total))
    console.print(Text(f"\nStandings after {counted(len(results), 'race')}", "bold"), table)


@contextmanager
def _live(console: Console) -> Iterator[Live | None]:
    if not console.is_terminal:
        yield None
        return
    with Live(console=console, auto_refresh=False, transient=True) as live:
        yield live


def _bars(state: RoomState) -> Group:
    assert state.current
    total = state.current.rules.level.safe_cells
    bars = Table.grid(padding=(0, 2))
    for racer in state.current.racers:
        colour = _COLOURS.get(racer.status, "yellow")
        bar = ProgressBar(total, racer.opened, 30, complete_style=colour, finished_style=colour)
        count = f"{racer.opened:>{len(str(total))}}/{total}"
        bars.add_row(Text(f"     {harmless(racer.name)}"), bar, count, Text(racer.status, colour))
    clock = state.clock(trio.current_time()) or 0
    caption = f"starts in {-clock:.0f} s" if state.phase is Phase.COUNTDOWN else f"{clock:.1f} s"
    return Group(bars, Text(f"     {caption if state.connected else 'reconnecting'}", "dim"))
