"""`arena play --browser`: open the player's page, and run the private server for it."""

import signal
import webbrowser
from collections.abc import Callable

import trio

from arena.client import alongside, invitation
from arena.game import BadInput
from arena.hosting.private_servers import saving_server
from arena.storage import InUse


async def open_page(page: str, note: Callable[[str], None]) -> None:
    # Some browsers return only when their window is closed.
    if not await trio.to_thread.run_sync(webbrowser.open, page, abandon_on_cancel=True):
        note(f"No browser could be opened. Open {page} yourself.")


async def serve_to_browser(show: Callable[[str], None], note: Callable[[str], None]) -> None:
    """Run the private server until Ctrl-C. `show` gets the address of its page."""
    try:
        with trio.open_signal_receiver(signal.SIGINT) as signals:
            async with saving_server(note) as server, alongside() as nursery:
                show(page := invitation(server).page)
                note("Leave this running while you play. Ctrl-C stops it, and your game is saved.")
                nursery.start_soon(open_page, page, note)
                await anext(signals)
    except InUse:
        raise BadInput(
            "another arena play is running and holds your saved games; "
            "go on playing there, or stop it and run this again"
        ) from None
    raise KeyboardInterrupt
