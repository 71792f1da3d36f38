"""The one step that a bot takes before play."""

from collections.abc import Callable

from arena.game import Allowance
from arena.players.spec import BotSpec


def prepare(bot: BotSpec, allowance: Allowance, note: Callable[[str], None]) -> BotSpec:
    """The bot, ready for `identify` and `player_for`. `note` hears what its owner should know.

    Raises `Unavailable` or `BadInput`, which concern this bot alone.
    """
    return bot
