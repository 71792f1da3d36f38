"""Turn a BOT argument into something that can move: parse it, prepare it, and launch it."""

from arena.players.identity.identity import Identity, identify
from arena.players.identity.inputs import CHANGED, Inputs, describe_input, listed_files, survey
from arena.players.identity.libraries import digest_arena
from arena.players.preparation import prepare
from arena.players.process.child import STDERR_BYTES
from arena.players.process.cores import usable_cores
from arena.players.process.environment import bot_environment
from arena.players.process.in_process import InProcess
from arena.players.process.launch import launched, launched_here, player_for
from arena.players.process.player import FAULTS, Fault, Outcome, Player, WatchedPlayer, ask
from arena.players.process.sandbox import NoSandbox
from arena.players.shipping import Files, FilesNeeded, arrived, files_to_ship
from arena.players.sources.arguments import installed_bots, parse_bot, parse_bots
from arena.players.sources.entries import NotStarted, read_entries, unwrapped
from arena.players.sources.spec import Bot, BotKind, BotSpec, at_commit
from arena.players.sources.starters import (
    write_starter_file,
    write_starter_project,
    write_wire_client,
)

__all__ = [
    "CHANGED",
    "FAULTS",
    "STDERR_BYTES",
    "Bot",
    "BotKind",
    "BotSpec",
    "Fault",
    "Files",
    "FilesNeeded",
    "Identity",
    "InProcess",
    "Inputs",
    "NoSandbox",
    "NotStarted",
    "Outcome",
    "Player",
    "WatchedPlayer",
    "arrived",
    "ask",
    "at_commit",
    "bot_environment",
    "describe_input",
    "digest_arena",
    "files_to_ship",
    "identify",
    "installed_bots",
    "launched",
    "launched_here",
    "listed_files",
    "parse_bot",
    "parse_bots",
    "player_for",
    "prepare",
    "read_entries",
    "survey",
    "unwrapped",
    "usable_cores",
    "write_starter_file",
    "write_starter_project",
    "write_wire_client",
]
