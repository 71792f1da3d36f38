"""Turn a BOT argument into something that can move."""

from arena.players.child import STDERR_BYTES
from arena.players.cores import usable_cores
from arena.players.identity import identify, local_sources
from arena.players.in_process import InProcess
from arena.players.launch import launched, player_for
from arena.players.loading import import_failure, load
from arena.players.player import FAULTS, Fault, Outcome, Player, ask
from arena.players.preparation import prepare
from arena.players.spec import Bot, BotKind, BotSpec, installed_bots, parse_bot, parse_bots

__all__ = [
    "FAULTS",
    "STDERR_BYTES",
    "Bot",
    "BotKind",
    "BotSpec",
    "Fault",
    "InProcess",
    "Outcome",
    "Player",
    "ask",
    "identify",
    "import_failure",
    "installed_bots",
    "launched",
    "load",
    "local_sources",
    "parse_bot",
    "parse_bots",
    "player_for",
    "prepare",
    "usable_cores",
]
