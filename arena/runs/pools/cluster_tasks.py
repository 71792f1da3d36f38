"""What runs on a Dask worker. A task leaves only cached files, so it is safe to run twice."""

from functools import cache
from importlib.metadata import version

from msgspec import Struct, msgpack, structs

from arena.game import BadInput, Unavailable
from arena.players import Files, FilesNeeded, Outage, arrived, digest_arena, launched
from arena.runs.game import Batch, Game, play_batch
from arena.runs.memory_check import MemoryCheck
from arena.runs.plan import Memory
from arena.runs.pools.pool import Delivery

PACKAGE = "minesweeper-arena"


class Task(Struct):
    """What a Dask worker is sent."""

    order: Batch | MemoryCheck
    files: Files  # A project's come only once the worker has asked for them.


@cache
def code_identity() -> tuple[str, str]:
    """Return the arena's version and a hash of its code, as they were when first asked for."""
    return version(PACKAGE), digest_arena()


def run_task(wanted_version: str, wanted_code: str, packed: bytes) -> bytes | str | None:
    """Carry out a packed `Task`. Returns its packed result, what is wrong, or None for no files."""
    import distributed

    worker = f"worker {distributed.get_worker().address}"
    own_version, own_code = code_identity()
    if own_version != wanted_version:
        return f"{worker} needs {PACKAGE} {wanted_version}, but has {own_version}; install it there"
    if own_code != wanted_code:
        return f"{worker} has other code for {PACKAGE}; install this one there, and restart it"
    try:
        return msgpack.encode(_carry_out(msgpack.decode(packed, type=Task)))
    except FilesNeeded:
        return None
    except (Unavailable, BadInput, OSError) as error:
        return f"on {worker}: {error}"


def _carry_out(task: Task) -> Delivery | Memory:
    order = task.order
    if not isinstance(order, Batch):
        bot = arrived(order.bot, task.files, order.allowance)
        return structs.replace(order, bot=bot).answer()
    bot = arrived(order.entrant.bot, task.files, order.allowance)
    games: list[Game] = []
    outage = None
    try:
        with launched(bot, order.allowance) as player:
            games.extend(play_batch(order, player))  # This keeps those before an outage.
    except Outage as error:
        outage = str(error)
    unplayed = [fixture.number for fixture in order.fixtures[len(games) :]]
    return Delivery(order.entrant_index, games, unplayed, outage)
