"""Turn a BOT argument into something that can move: parse it, prepare it, and launch it."""

from arena.players.identity.hashing import identify, is_unedited
from arena.players.preparation import prepare
from arena.players.process.child import STDERR_BYTES
from arena.players.process.cores import usable_cores
from arena.players.process.environment import bot_environment
from arena.players.process.in_process import InProcess
from arena.players.process.launch import launched, launched_here, player_for
from arena.players.process.player import FAULTS, Fault, Outcome, Player, ask
from arena.players.process.sandbox import NoSandbox
from arena.players.shipping import Files, FilesNeeded, arrived, files_to_ship
from arena.players.sources.arguments import installed_bots, parse_bot, parse_bots
from arena.players.sources.entries import NotStarted, read_entries, unwrapped
from arena.players.sources.spec import Bot, BotKind, BotSpec
from arena.players.sources.starters import (
    write_starter_file,
    write_starter_project,
    write_wire_client,
)

__all__ = [
    "FAULTS",
    "STDERR_BYTES",
    "Bot",
    "BotKind",
    "BotSpec",
    "Fault",
    "Files",
    "FilesNeeded",
    "InProcess",
    "NoSandbox",
    "NotStarted",
    "Outcome",
    "Player",
    "arrived",
    "ask",
    "bot_environment",
    "files_to_ship",
    "identify",
    "installed_bots",
    "is_unedited",
    "launched",
    "launched_here",
    "parse_bot",
    "parse_bots",
    "player_for",
    "prepare",
    "read_entries",
    "unwrapped",
    "usable_cores",
    "write_starter_file",
    "write_starter_project",
    "write_wire_client",
]
