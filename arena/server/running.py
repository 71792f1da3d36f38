"""Start a server, keep it tidy, and stop it cleanly."""

import errno
import gc
import logging
import resource
import signal
import socket
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from ipaddress import ip_address
from itertools import count

import msgspec
import psutil
import trio

from arena.client import is_loopback
from arena.game import Unavailable, lone_errors
from arena.protocol import Closing
from arena.server.address_limits import AddressLimits
from arena.server.connection import CLOSE_SECONDS, Connection
from arena.server.costs import HEAVY_SECONDS
from arena.server.hub import Hub
from arena.server.jobs import Workers
from arena.server.options import Options
from arena.server.outbox import Unsent
from arena.server.pages import Pages
from arena.server.session import ServerState
from arena.server.store import open_room_store

_SPARE_FILES = 64  # For the database, the workers and the logs.
_SPARE_SOCKETS = 64  # For health checks, and to tell those over the limit that they are.
_CLOCK_SECONDS = 2
_PRUNE_SECONDS = 60
_NAMES_AT_ONCE = 100
_PAUSING = Closing("shutdown", "the server is stopping; come back when it has restarted")
_ENDING = Closing("expired", "the room has closed")  # For a server that saves nothing.
# Containers, virtual machines and tunnels have addresses that a guest's phone cannot reach.
_VIRTUAL = (
    *("docker", "br-", "veth", "podman", "cni", "lxc", "lxd"),
    *("virbr", "vmnet", "vboxnet", "bridge"),
    *("tun", "tap", "utun", "wg", "tailscale", "zt"),
)


@asynccontextmanager
async def running_server(options: Options) -> AsyncIterator[str]:
    """Run a server for the length of the block, which gets its address. Then tell the clients."""
    options = _within_file_limit(options)
    with lone_errors(), open_room_store(options.data, options.limits) as store:
        listeners = await _listen(options)
        address = _address(listeners[0], options)
        async with trio.open_nursery() as nursery:
            hub = Hub(store, options, nursery, None if is_loopback(address) else address)
            addresses = AddressLimits(options.limits)
            pages = Pages(hub, addresses, tls=bool(options.tls))
            state = ServerState(hub, addresses, Workers(), Unsent(options.limits), pages)
            nursery.start_soon(_do_upkeep, state)
            nursery.start_soon(_prune, hub)
            sockets = trio.Semaphore(options.limits.connections + _SPARE_SOCKETS)
            peers = count()
            async with trio.open_nursery() as accepting:
                for listener in listeners:
                    accepting.start_soon(_accept, listener, sockets, peers, state, options, nursery)
                yield address
                accepting.cancel_scope.cancel()
            hub.send(list(hub.outboxes), _PAUSING if options.data else _ENDING)
            with trio.move_on_after(CLOSE_SECONDS):
                while hub.outboxes:
                    await trio.sleep(0.01)
            hub.note_clock()
            nursery.cancel_scope.cancel()


async def _listen(options: Options) -> list[trio.SocketListener]:
    try:
        return await trio.open_tcp_listeners(options.port, host=options.host)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Unavailable(
            f"cannot listen on {options.host} port {options.port}: {cause}; "
            "choose another --host or --port"
        ) from None


async def _accept(
    listener: trio.SocketListener,
    sockets: trio.Semaphore,
    peers: Iterator[int],
    state: ServerState,
    options: Options,
    nursery: trio.Nursery,
) -> None:
    async def serve(stream: trio.SocketStream) -> None:
        try:
            await Connection(state, options, next(peers)).run(stream)
        finally:
            sockets.release()

    async with listener:
        while True:
            await sockets.acquire()
            try:
                nursery.start_soon(serve, await listener.accept())
            except OSError as error:
                sockets.release()
                await trio.sleep(0.1 if error.errno in (errno.EMFILE, errno.ENFILE) else 0.001)


async def _do_upkeep(state: ServerState) -> None:
    while True:
        state.hub.note_clock()
        state.addresses.tidy(trio.current_time())
        with suppress(sqlite3.Error):
            for key in state.hub.store.removals():
                state.hub.free_name(key)
        await trio.sleep(_CLOCK_SECONDS)


async def _prune(hub: Hub) -> None:
    """Drop old records and idle names, a few at a time."""
    limits = hub.lobby.limits
    prune_some = partial(hub.store.prune, limits.record_seconds, limits.records)
    while True:
        with suppress(sqlite3.Error):  # The next save reports a failing disk.
            while await hub.turns.run(prune_some, HEAVY_SECONDS):
                pass
        for key in hub.lobby.ladder.expired(hub.now(), limits)[:_NAMES_AT_ONCE]:
            hub.free_name(key)
        await trio.sleep(min(_PRUNE_SECONDS, limits.idle_name_seconds))


def _within_file_limit(options: Options) -> Options:
    """Raise the limit on open files to fit the connections, or else allow fewer connections."""
    spare = _SPARE_FILES + _SPARE_SOCKETS
    wanted = options.limits.connections + spare
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return options
    files = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    limits = msgspec.structs.replace(options.limits, connections=max(files - spare, 1))
    return replace(options, limits=limits)


def _address(listener: trio.SocketListener, options: Options) -> str:
    """Return an address that others can use, so never 0.0.0.0."""
    bound, port = listener.socket.getsockname()[:2]
    host = own_address(listener.socket.family) if bound in ("0.0.0.0", "::") else options.host
    host = f"[{host}]" if ":" in host else host
    return f"{'wss' if options.tls else 'ws'}://{host}:{port}"


def own_address(family: int) -> str:
    """Return the address of the first real interface that is up, or failing that of any other.

    Nothing is sent to find it. A machine with no network has only its name.
    """
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name, ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == family
    ]
    found.sort(key=lambda pair: pair[0].startswith(_VIRTUAL))
    usable = (str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local))
    return next(usable, socket.gethostname())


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
