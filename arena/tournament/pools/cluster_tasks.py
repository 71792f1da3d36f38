"""What runs on a Dask worker. A task leaves nothing behind, so it is safe to run twice."""

import shutil
import tempfile
from pathlib import Path

from msgspec import msgpack, structs

from arena.game import Unavailable
from arena.players import BotKind, launched
from arena.tournament.game import Batch, play_batch
from arena.tournament.pools.pool import Delivery


def play(packed: bytes, sources: dict[str, bytes]) -> bytes:
    """Play a packed `Batch` into a packed `Delivery`. `sources` is a `.py` bot, main file first."""
    batch = msgpack.decode(packed, type=Batch)
    bot = batch.entrant.bot
    if bot.kind is BotKind.COMMAND and not shutil.which(bot.target[0]):
        raise Unavailable(f"it has no program {bot.target[0]}, which {bot.name} needs")
    with tempfile.TemporaryDirectory(prefix="arena-bot-") as folder:
        for name, content in sources.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        if sources:
            bot = structs.replace(bot, target=(str(Path(folder, next(iter(sources)))),))
        with launched(bot, batch.allowance) as player:
            games = list(play_batch(batch, player))
    unplayed = [fixture.number for fixture in batch.fixtures[len(games) :]]
    return msgpack.encode(Delivery(batch.lane, games, unplayed))
