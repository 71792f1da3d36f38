"""`arena serve`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from arena.cli import flags


def serve(
    host: flags.Host = None,
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8765,
    data: Annotated[
        Path | None,
        Option(metavar="DIR", help="Where to keep rooms.", show_default="your data directory"),
    ] = None,
    ladder: Annotated[
        list[str] | None, Option(metavar="LEVEL", help="Keep a ladder for it; repeat for more.")
    ] = None,
    tls_cert: Annotated[
        Path | None, Option(metavar="FILE", help="Serve wss:// with this PEM certificate.")
    ] = None,
    tls_key: Annotated[Path | None, Option(metavar="FILE", help="Its private key.")] = None,
    origin: Annotated[
        list[str] | None, Option(help="A web origin that may connect; repeat for more.")
    ] = None,
    behind_proxy: Annotated[
        bool, Option("--behind-proxy", help="Take clients' addresses from X-Forwarded-For.")
    ] = False,
    limit: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="Change a limit; repeat for more.")
    ] = None,
) -> None:
    """Run a server that keeps its rooms across restarts.

    Example: arena serve --host 0.0.0.0 --limit watchers=300
    """
    import trio

    from arena.cli.show.rooms import announce_server
    from arena.server import (
        Options,
        default_data_directory,
        load_tls,
        parse_ladders,
        parse_limits,
        serve_until_signalled,
    )

    options = Options(
        host=Options.host if host is None else host,
        port=port,
        data=data or default_data_directory(),
        limits=parse_limits(limit or []),
        tls=load_tls(tls_cert, tls_key),
        origins=tuple(origin or ()),
        behind_proxy=behind_proxy,
        ladders=parse_ladders(ladder or []),
    )
    trio.run(serve_until_signalled, options, partial(announce_server, ladder=bool(ladder)))
