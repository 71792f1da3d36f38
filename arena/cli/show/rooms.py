"""What `serve`, `race` and `room` print: live bars on a terminal, and plain lines anywhere else."""

from contextlib import nullcontext

import segno
import trio
from rich import box
from rich.console import Group
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from arena.cli.process import output_may_fail
from arena.cli.show import output
from arena.cli.show.live_lines import LiveLines
from arena.client import (
    Client,
    RoomState,
    describe_result,
    invitation,
    page_url,
    points_text,
    ranked_rows,
)
from arena.game import Phase, Status, counted, harmless
from arena.hosting import HostedRoom
from arena.protocol import Result

_COLOURS = {Status.PLAYING: "cyan", Status.CLEARED: "green", Status.EXPLODED: "red"}
_MOST_BARS = 12
_FRAME_SECONDS = 0.25
_QR_BLOCKS = " ▄▀█"  # Each character is two modules, one above the other.
_QR_BORDER = 2


def announce_server(address: str, *, ladder: bool) -> None:
    print(f"listening on {address}", flush=True)
    invited = invitation(address)
    output.note(f"Play in a browser at {invited.page}")
    if ladder:
        output.note(f"The standings are at {page_url(address)}/ladder")
    if invited.warning:
        output.note(invited.warning)


def show_room(room: HostedRoom, *, as_json: bool) -> None:
    """Hold the room and print its results, even if Ctrl-C cuts it short."""
    display = HostConsole(room, as_json=as_json)
    with output_may_fail() if room.open_to_others else nullcontext():
        host = room.hold(display)
        if host.interrupted and room.is_lasting:
            command = room.how_to_return(host.address, len(host.results))
            display.note(f"The room is still yours; only quit gives it up. Return with: {command}")
    if as_json:
        fields = [name for name in Result.__struct_fields__ if name != "mines"]
        races = [{name: getattr(result, name) for name in fields} for result in host.results]
        output.print_json({"races": races, "table": host.state.table})
    elif host.results and not room.open_to_others:  # An open room shows it after each race.
        display.show_table(host.state)
    host.finish_files()
    if host.interrupted:
        raise KeyboardInterrupt


class HostConsole:
    """Shows a hosted room on standard output, or on standard error if that is kept for JSON."""

    def __init__(self, room: HostedRoom, *, as_json: bool) -> None:
        self._room = room
        self._console = output.console(stderr=as_json)
        self._live = LiveLines(self._console)

    def invite(self, client: Client) -> None:
        address, invited, watchers = client.address, client.invitation, client.state.rules.watchers
        self.say(address)
        if self._console.is_terminal and not (invited.warning or self._console.options.ascii_only):
            self._console.print(qr_code(invited.page))
        self.say(f"In a browser: {invited.page}")
        self.say(f"Join with: arena play {invited.address}")
        self.say(f"       or: arena bot BOT {invited.address}")
        if watchers == "anyone":
            self.say(f"Live page: {page_url(invited.address)}")
        if invited.warning:
            self.say(invited.warning)
        if not isinstance(watchers, str):
            self.say("The watchers list is a courtesy and not a lock: a name proves nothing.")
        if self._room.is_lasting:
            self.say(f"If you are cut off, return with: {self._room.how_to_return(address)}")
        self.say("Type help for the host's commands.")

    def say(self, text: str) -> None:
        self._live.erase()
        self._console.print(text, soft_wrap=True)

    def note(self, text: str) -> None:
        self._live.erase()
        output.note(text)

    def typed(self, line: str) -> None:
        if self._live.erase(lines_below=1) and line:
            self.say(harmless(line))

    def show_table(self, state: RoomState) -> None:
        self._live.erase()
        if not state.table:
            self._console.print("The table is empty.")
            return
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for heading in "Rank", "Racer", "Points", "Wins", "Races":
            table.add_column(heading, justify="left" if heading == "Racer" else "right")
        for rank, row in ranked_rows(state.table):
            totals = points_text(row.points), str(row.wins), str(row.races)
            table.add_row(str(rank), Text(harmless(row.name)), *totals)
        finished = state.race if state.over else state.race - 1
        self._console.print(
            Text(f"\nStandings after {counted(finished, 'race')}", "bold"), table, ""
        )

    async def follow_race(self, client: Client) -> Result | None:
        console, live = self._console, self._live
        state, race = client.state, client.state.race
        assert state.current
        rules = state.current.rules
        console.print(Text(f"Race {race} on {rules.level.name}", "bold"))
        if self._room.open_to_others:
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
            line += describe_result(standing, rules.level.safe_cells)
            console.print(Text(line, _COLOURS.get(standing.status, "")), soft_wrap=True)
        return state.result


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


def qr_code(address: str) -> Text:
    """Draw `address` in black on white, which a camera reads whatever the terminal's theme."""
    rows = [list(row) for row in segno.make_qr(address).matrix_iter(border=_QR_BORDER)]
    rows.append([0] * len(rows))  # A code has an odd number of rows.
    lines = (
        "".join(_QR_BLOCKS[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    )
    return Text("\n").join(Text(line, "#000000 on #ffffff") for line in lines)
