"""What to tell guests, so that they can reach a server or a room from another machine."""

from typing import NamedTuple

from arena.client.address import is_loopback, page_url

LOCAL_ONLY = "Only this machine can use that address; serve with --host 0.0.0.0 to let others in."


class Invitation(NamedTuple):
    """The addresses to hand out. If no other machine can use them, `warning` says what to do."""

    address: str  # For `arena play` and `arena bot`: ws://HOST:PORT/CODE
    page: str  # For a browser: http://HOST:PORT/#CODE
    warning: str | None


def invitation(server: str, on_network: str | None = None, code: str = "") -> Invitation:
    """Invite guests to the room with `code`, or with no code to the server.

    `server` is the address by which the caller reached it. If that is a loopback address, it is
    replaced by `on_network`: the server's own address for other machines, if it has one.
    """
    if on_network and _is_local(server):
        server = on_network
    warning = LOCAL_ONLY if _is_local(server) else None
    if not code:
        return Invitation(server, f"{page_url(server)}/", warning)
    return Invitation(f"{server}/{code}", f"{page_url(server)}/#{code}", warning)


def _is_local(server: str) -> bool:
    """Say whether the address leads to the machine that it is typed on, whichever that is."""
    return is_loopback(server.replace("//0.0.0.0:", "//localhost:"))
