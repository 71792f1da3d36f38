"""Show a room's races and its table: live bars on a terminal, and plain lines anywhere else."""

import trio
from rich import box
from rich.console import Console, Group
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from arena.cli.show.live_lines import LiveLines
from arena.client import Client, RoomState, points_text, ranked_rows
from arena.game import Phase, Standing, Status, counted, harmless
from arena.protocol import Result

_COLOURS = {Status.PLAYING: "cyan", Status.CLEARED: "green", Status.EXPLODED: "red"}
_MOST_BARS = 12
_FRAME_SECONDS = 0.25


async def follow_race(
    client: Client, console: Console, live: LiveLines, *, show_commitment: bool
) -> Result | None:
    """Show the running race until it is over. Return None if its result was missed."""
    state, race = client.state, client.state.race
    assert state.current
    rules = state.current.rules
    console.print(Text(f"Race {race} on {rules.level.name}", "bold"))
    if show_commitment:
        console.print(
            Text(f"Commitment {harmless(state.current.commitment)}", "dim"), soft_wrap=True
        )
    try:
        while state.race == race and not state.over:
            if live.works:
                live.draw(_bars(state, min(_MOST_BARS, max(console.height - 4, 1))))
            with trio.move_on_after(_FRAME_SECONDS):
                await client.changed()
    finally:
        live.erase()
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


def show_table(state: RoomState, console: Console) -> None:
    if not state.table:
        console.print("The table is empty.")
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in "Rank", "Racer", "Points", "Wins", "Races":
        table.add_column(heading, justify="left" if heading == "Racer" else "right")
    for rank, row in ranked_rows(state.table):
        totals = points_text(row.points), str(row.wins), str(row.races)
        table.add_row(str(rank), Text(harmless(row.name)), *totals)
    finished = state.race if state.over else state.race - 1
    console.print(Text(f"\nStandings after {counted(finished, 'race')}", "bold"), table, "")


def _bars(state: RoomState, most: int) -> Group:
    """Draw at most `most` bars. If that leaves some out, those still playing come first."""
    assert state.current
    total, racers = state.current.rules.level.safe_cells, state.current.racers
    clock = state.clock(trio.current_time()) or 0
    caption = f"starts in {-clock:.0f} s" if state.phase is Phase.COUNTDOWN else f"{clock:.1f} s"
    if len(racers) > most:
        playing = [racer for racer in racers if racer.status is Status.PLAYING]
        caption += f"; {len(playing)} of {len(racers)} are still playing"
        racers = sorted(racers, key=lambda r: (r.status is not Status.PLAYING, -r.opened))[:most]
    bars = Table.grid(padding=(0, 2))
    for racer in racers:
        colour = _COLOURS.get(racer.status, "yellow")
        bar = ProgressBar(total, racer.opened, 30, complete_style=colour, finished_style=colour)
        count = f"{racer.opened:>{len(str(total))}}/{total}"
        bars.add_row(Text(f"     {harmless(racer.name)}"), bar, count, Text(racer.status, colour))
    return Group(bars, Text(f"     {caption if state.connected else 'reconnecting'}", "dim"))
