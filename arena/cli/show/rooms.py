"""What `serve`, `race`, `room` and `bot` print as they go."""

from arena.cli.show import output, scoreboard
from arena.client import LOCAL_ONLY, Client, RoomState, is_loopback
from arena.game import Role, harmless
from arena.hosting import HostedRoom
from arena.protocol import Result


def announce_server(address: str, *, ladder: bool) -> None:
    print(f"listening on {address}", flush=True)
    if ladder:
        output.note(f"The standings are at {address.replace('ws', 'http', 1)}/ladder")
    if is_loopback(address):
        output.note(LOCAL_ONLY)


def show_room(room: HostedRoom, *, as_json: bool) -> None:
    """Hold the room and print the standings, also of one that Ctrl-C cuts short."""
    display = HostConsole(as_json=as_json, show_commitment=room.open_to_others)
    results = room.hold(display)
    if as_json:
        fields = [name for name in Result.__struct_fields__ if name != "mines"]
        races = [{name: getattr(result, name) for name in fields} for result in results]
        output.print_json({"races": races})
    elif results:
        scoreboard.show_totals(results, display.console)
    if len(results) != room.races:
        raise KeyboardInterrupt


class HostConsole:
    """A hosted room on standard output, or on standard error if that is kept for JSON."""

    def __init__(self, *, as_json: bool, show_commitment: bool) -> None:
        self.console = output.console(stderr=as_json)
        self._show_commitment = show_commitment

    def invite(self, client: Client) -> None:
        self.say(client.address)
        self.say(f"Join with: arena play {client.address}")
        self.say(f"       or: arena bot BOT {client.address}")
        if is_loopback(client.address):
            self.say(LOCAL_ONLY)
        if not isinstance(client.state.rules.watchers, str):
            self.say("The watchers list is a courtesy and not a lock: a name proves nothing.")

    def say(self, text: str) -> None:
        self.console.print(text, soft_wrap=True)

    def note(self, text: str) -> None:
        output.note(text)

    async def follow_race(self, client: Client) -> Result | None:
        return await scoreboard.follow_race(
            client, self.console, show_commitment=self._show_commitment
        )


class GuestLines:
    """A line for each thing that happens to a bot in someone else's room."""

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
