"""What runs on a Dask worker. A task leaves only a cached project, so it is safe to run twice."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

from msgspec import Struct, msgpack

from arena.game import BadInput, Unavailable
from arena.players import BotKind, BotSpec, Files, FilesNeeded, arrived, identify, launched
from arena.tournament.game import Batch, play_batch
from arena.tournament.pools.pool import Delivery

PACKAGE = "minesweeper-arena"


class Task(Struct):
    """What a Dask worker is sent."""

    batch: Batch
    files: Files  # A project's come only once the worker has asked for them.


@cache
def code_identity() -> tuple[str, str]:
    """The arena's version and a hash of its code, as they were when first asked for."""
    package, digest = Path(__file__).parents[2], hashlib.sha256()
    for path in sorted(package.rglob("*.py")):
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return version(PACKAGE), digest.hexdigest()


def run_task(wanted_version: str, wanted_code: str, packed: bytes) -> bytes | str | None:
    """A packed `Task` into a packed `Delivery`, or what is wrong, or None to ask for the files."""
    import distributed

    worker = f"worker {distributed.get_worker().address}"
    own_version, own_code = code_identity()
    if own_version != wanted_version:
        return f"{worker} needs {PACKAGE} {wanted_version}, but has {own_version}; install it there"
    if own_code != wanted_code:
        return f"{worker} has other code for {PACKAGE}; install this one there, and restart it"
    try:
        return msgpack.encode(_play(msgpack.decode(packed, type=Task)))
    except FilesNeeded:
        return None
    except (Unavailable, BadInput, OSError) as error:
        return f"on {worker}: {error}"


def _play(task: Task) -> Delivery:
    batch, entrant = task.batch, task.batch.entrant
    is_installed = entrant.bot.kind in (BotKind.BUNDLED, BotKind.PLUGIN)
    if is_installed and not entrant.identity.startswith(_identity(entrant.bot)):
        raise Unavailable(f"it has other code for {entrant.bot.name}; install this one there")
    with (
        arrived(entrant.bot, task.files, batch.allowance) as bot,
        launched(bot, batch.allowance) as player,
    ):
        games = list(play_batch(batch, player))
    unplayed = [fixture.number for fixture in batch.fixtures[len(games) :]]
    return Delivery(batch.entrant_index, games, unplayed)


def _identity(bot: BotSpec) -> str:
    """A bundled bot is imported once, so it is what it was then."""
    return _first_identity(bot) if bot.kind is BotKind.BUNDLED else identify(bot)


_first_identity = cache(identify)
