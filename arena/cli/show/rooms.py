"""What `serve`, `race`, `room` and `bot` print as they go."""

from arena.cli.show import output, scoreboard
from arena.cli.show.live_lines import LiveLines
from arena.client import LOCAL_ONLY, Client, RoomState, is_loopback, page_url
from arena.game import Role, harmless
from arena.hosting import HostedRoom, RoomEnding
from arena.protocol import Result


def announce_server(address: str, *, ladder: bool) -> None:
    print(f"listening on {address}", flush=True)
    if ladder:
        output.note(f"The standings are at {page_url(address)}/ladder")
    if is_loopback(address):
        output.note(LOCAL_ONLY)


def show_room(room: HostedRoom, *, as_json: bool) -> None:
    """Hold the room and print its results, even if Ctrl-C cuts it short."""
    display = HostConsole(room, as_json=as_json)
    hosting = room.hold(display)
    if as_json:
        fields = [name for name in Result.__struct_fields__ if name != "mines"]
        races = [{name: getattr(result, name) for name in fields} for result in hosting.results]
        output.print_json({"races": races, "table": hosting.state.table})
    elif hosting.results and not room.open_to_others:  # An open room shows it after each race.
        display.show_table(hosting.state)
    hosting.finish_files()
    if hosting.ending is not RoomEnding.DONE:
        raise KeyboardInterrupt


class HostConsole:
    """Shows a hosted room on standard output, or on standard error if that is kept for JSON."""

    def __init__(self, room: HostedRoom, *, as_json: bool) -> None:
        self._room = room
        self._console = output.console(stderr=as_json)
        self._live = LiveLines(self._console)

    def invite(self, client: Client) -> None:
        address, watchers = client.address, client.state.rules.watchers
        self.say(address)
        self.say(f"Join with: arena play {address}")
        self.say(f"       or: arena bot BOT {address}")
        if watchers == "anyone":
            self.say(f"Live page: {page_url(address)}")
        if is_loopback(address):
            self.say(LOCAL_ONLY)
        if not isinstance(watchers, str):
            self.say("The watchers list is a courtesy and not a lock: a name proves nothing.")
        if self._room.is_lasting:
            self.say(f"If you are cut off, return with: arena room {address}")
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
        scoreboard.show_table(state, self._console)

    async def follow_race(self, client: Client) -> Result | None:
        return await scoreboard.follow_race(
            client, self._console, self._live, show_commitment=self._room.open_to_others
        )


class GuestLines:
    """Prints a line for each thing that happens to a bot in someone else's room."""

    async def follow(self, client: Client) -> None:
        state = client.state
        seat = "has a seat" if state.role is Role.RACER else "waits for a seat"
        print(f"{harmless(state.name)} {seat} in {harmless(client.address)}", flush=True)
        announced, connected = 0, True
        while True:
            if state.race != announced and state.current and not state.over:
                announced, commitment = state.race, harmless(state.current.commitment)
                print(f"Race {announced}: commitment {commitment}", flush=True)
            if state.connected != connected:
                connected = state.connected
                self.note("Connected again." if connected else "The connection is down; retrying.")
            await client.changed()

    def race_ended(self, state: RoomState) -> None:
        result = state.result
        if result and state.current:
            winner = f"{harmless(result.winner)} won" if result.winner else "nobody won"
            for standing in result.standings:
                if standing.name == state.name:
                    own = scoreboard.describe(standing, state.current.rules.level.safe_cells)
                    print(f"Race {result.race}: {own}; {winner}", flush=True)

    def note(self, text: str) -> None:
        output.note(text)
