"""Rank and describe racers as every screen does, and fetch the standings of a server's ladders."""

from collections.abc import Sequence
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection

import msgspec

from arena.client.address import parse_server, split_url
from arena.client.link import CONNECT_SECONDS, Disconnected, cause_of
from arena.game import Level, Standing, Unavailable, name_key, parse_level, percent
from arena.protocol import Ladders, LadderStanding, TableRow

_MOST_BYTES = 64 * 2**20


def ranked_rows(table: Sequence[TableRow]) -> list[tuple[int, TableRow]]:
    """Pair each row with its rank. Rows with equal points share one."""
    ranks: dict[float, int] = {}
    return [(ranks.setdefault(row.points, place), row) for place, row in enumerate(table, 1)]


def points_text(points: float) -> str:
    """Write points as `12` or `12.5`."""
    return f"{points:.1f}".removesuffix(".0")


def fetch_ladders(server: str) -> Ladders:
    """Fetch the standings, or raise `Unavailable`. A server from before ladders has none."""
    server = parse_server(server)
    url = split_url(server)
    kind = HTTPSConnection if url.scheme == "wss" else HTTPConnection
    try:
        with closing(kind(url.netloc, timeout=CONNECT_SECONDS)) as connection:
            connection.request("GET", f"{url.path}/ladder.json")
            response = connection.getresponse()
            body = response.read(_MOST_BYTES)
    except (OSError, HTTPException, UnicodeError) as error:
        raise Disconnected(f"cannot reach {server}: {cause_of(error)}") from None
    if response.status == HTTPStatus.NOT_FOUND:
        return Ladders([])
    try:
        return msgspec.json.decode(body, type=Ladders)
    except (msgspec.MsgspecError, RecursionError):
        raise Unavailable(f"{server} answered HTTP {response.status} with no standings") from None


def find_standing(ladders: Ladders, level: Level, name: str) -> LadderStanding | None:
    rows = (
        row for one in ladders.ladders if parse_level(one.level) == level for row in one.standings
    )
    return next((row for row in rows if name_key(row.name) == name_key(name)), None)


def describe_standing(row: LadderStanding) -> str:
    rank = f"rank {row.rank}" if row.rank else "no rank yet"
    low, high = map(percent, row.interval)
    return f"{rank}, with {row.cleared:,} of {row.played:,} cleared ({low} to {high})"


def describe_result(standing: Standing, safe_cells: int) -> str:
    if standing.seconds is not None:
        return f"cleared in {standing.seconds:.2f} s"
    return f"{standing.status} with {standing.opened} of {safe_cells} cells open"
