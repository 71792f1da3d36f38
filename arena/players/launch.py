"""Make the right kind of player for a bot."""

from collections.abc import Iterator
from contextlib import contextmanager

from arena.game import Allowance
from arena.players.in_process import InProcess
from arena.players.loading import load
from arena.players.piped import Piped
from arena.players.player import Player
from arena.players.spec import BotKind, BotSpec


def player_for(bot: BotSpec, allowance: Allowance) -> Player:
    """Only the bundled bots run in this process. The caller must `stop` the player."""
    if bot.kind is BotKind.BUNDLED:
        return InProcess(load(bot.target[0]), allowance.move_seconds)
    return Piped(bot, allowance)


@contextmanager
def launched(bot: BotSpec, allowance: Allowance) -> Iterator[Player]:
    """A started player, for the length of the block. Raises `Unavailable`."""
    player = player_for(bot, allowance)
    try:
        player.start()
        yield player
    finally:
        player.stop()
