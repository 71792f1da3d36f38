"""Run a server in the foreground until it is told to stop."""

import gc
import logging
import signal
from collections.abc import Callable

import trio

from arena.server.options import Options
from arena.server.running import running_server


async def serve_until_signalled(options: Options, listening: Callable[[str], None]) -> None:
    """Serve until SIGTERM, or raise `KeyboardInterrupt` on Ctrl-C. `listening` gets the address."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("arena").setLevel(logging.INFO)
    # Each waiting task holds young objects, so at the default threshold a thousand clients keep
    # the collector busy for a tenth of the server's time.
    gc.freeze()
    gc.set_threshold(20_000, 5, 5)
    with trio.open_signal_receiver(signal.SIGTERM, signal.SIGINT) as signals:
        async with running_server(options) as address:
            listening(address)
            received = await anext(signals)
            logging.getLogger("arena").info("stopping on %s", signal.Signals(received).name)
    if received == signal.SIGINT:
        raise KeyboardInterrupt
