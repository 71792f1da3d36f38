"""Run a server in the foreground until it is told to stop."""

import gc
import logging
import signal
import ssl
from pathlib import Path

import msgspec
import trio

from arena.cli import output
from arena.client.address import LOCAL_ONLY, is_loopback
from arena.game.errors import BadInput
from arena.game.text import harmless
from arena.game.validation import explain
from arena.protocol.limits import Limits
from arena.server import Options, running_server


async def serve_until_signalled(options: Options) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("arena").setLevel(logging.INFO)
    # Each waiting task holds young objects, so at the default threshold a thousand clients keep
    # the collector busy for a tenth of the server's time.
    gc.freeze()
    gc.set_threshold(20_000, 5, 5)
    with trio.open_signal_receiver(signal.SIGTERM, signal.SIGINT) as signals:
        async with running_server(options) as address:
            print(f"listening on {address}", flush=True)
            if is_loopback(address):
                output.note(LOCAL_ONLY)
            received = await anext(signals)
            logging.getLogger("arena").info("stopping on %s", signal.Signals(received).name)
    if received == signal.SIGINT:
        raise KeyboardInterrupt


def parse_limits(settings: list[str]) -> Limits:
    """Each setting is `NAME=VALUE`."""
    changes = {}
    for setting in settings:
        name, _, value = setting.partition("=")
        name = name.strip().replace("-", "_")
        if name not in Limits.__struct_fields__:
            names = ", ".join(Limits.__struct_fields__)
            raise BadInput(f"--limit {harmless(setting)}: write NAME=VALUE with one of {names}")
        changes[name] = value.strip()
    try:
        limits = msgspec.convert(changes, Limits, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(f"--limit {explain(error)}") from None
    for name in changes:
        if not 0 < getattr(limits, name) <= 2**40:
            raise BadInput(f"--limit {name} must be above zero and at most {2**40}")
    return limits


def load_tls(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if certificate is None:
        if key:
            raise BadInput("--tls-key needs --tls-cert")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        unfit = isinstance(error, ssl.SSLError)
        cause = "they are not a matching PEM pair with no passphrase" if unfit else error.strerror
        raise BadInput(f"cannot load the certificate {certificate} and its key: {cause}") from None
    return context
