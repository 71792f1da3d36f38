"""The powers that a host has at any time: to remove, ban, unban, lock, and end a race."""

from arena.client import Client, RoomState
from arena.game import Phase, name_key
from arena.protocol import Refused
from arena.terminal.dialogs.controls import Button
from arena.terminal.dialogs.dialog import Dialog
from arena.terminal.drawing.key_bar import Shortcut
from arena.terminal.drawing.text import sentence
from arena.terminal.window import Window

HOST_MENU = Shortcut("c", "host")
_END, _REMOVE, _BAN, _UNBAN, _LOCK = "e", "x", "b", "u", "l"


def power_buttons(state: RoomState) -> list[Button]:
    buttons = []
    if _others(state, ban=False):
        buttons.append(Button("Remove a member", _REMOVE))
    if _others(state, ban=True):
        buttons.append(Button("Ban a name", _BAN))
    if state.banned:
        buttons.append(Button("Lift a ban", _UNBAN))
    return [*buttons, Button("Unlock the room" if state.rules.locked else "Lock the room", _LOCK)]


async def offer_powers(window: Window, client: Client) -> None:
    """Show the menu for use during a race. It does nothing for anyone but the host."""
    state = client.state
    if state.host != state.name or state.phase is Phase.WAITING:
        return
    buttons = [*power_buttons(state), Button("End the race", _END, "boards count as they stand")]
    try:
        key = await Dialog("Host", controls=buttons, width=54).ask(window)
        if key == _END:
            await client.end()
        elif key:
            await use_power(key, window, client)
    except Refused as refusal:
        window.notify(sentence(refusal))


async def use_power(key: str, window: Window, client: Client) -> None:
    """Carry out one of `power_buttons`. Raises `Refused`."""
    if key == _LOCK:
        await client.configure(locked=not client.state.rules.locked)
    elif key == _UNBAN:
        if name := await _choose("Let whom in again?", client.state.banned, window):
            await client.unban(name)
    else:
        ban = key == _BAN
        title = "Ban whom? It erases their points" if ban else "Remove whom?"
        if name := await _choose(title, _others(client.state, ban=ban), window):
            await client.kick(name, ban=ban)


async def _choose(title: str, names: list[str], window: Window) -> str | None:
    by_answer = {f"member {name}": name for name in names}
    buttons = [Button(name, answer) for answer, name in by_answer.items()]
    answer = await Dialog(title, controls=buttons, width=48).ask(window)
    return by_answer[answer] if answer else None


def _others(state: RoomState, *, ban: bool) -> list[str]:
    """List the other members alphabetically. A ban also reaches the other names in the table."""
    names = [*(row.name for row in state.table if ban), *(member.name for member in state.members)]
    by_key = {name_key(name): name for name in names if name != state.name}
    return [by_key[key] for key in sorted(by_key)]
