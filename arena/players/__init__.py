"""Turn a BOT argument into something that can move: parse it, prepare it, and launch it."""

# mypy: implicit-reexport
from arena.players.preparation import prepare
from arena.players.process.child import STDERR_BYTES
from arena.players.process.cores import usable_cores
from arena.players.process.environment import bot_environment
from arena.players.process.in_process import InProcess
from arena.players.process.launch import launched, launched_here, player_for
from arena.players.process.piped import OUT_OF_MEMORY
from arena.players.process.player import FAULTS, Fault, LaunchedPlayer, Outage, Outcome, Player, ask
from arena.players.process.sandbox import NoSandbox
from arena.players.shipping import Files, FilesNeeded, arrived, files_to_ship
from arena.players.sources.arguments import (
    installed_bots,
    parse_bot,
    parse_bots,
    short_name,
    take_name,
)
from arena.players.sources.cache import DiskFull, DiskShare, made_once
from arena.players.sources.digests import digest_file, digest_words
from arena.players.sources.entries import ENTRY_MB, NotStarted, entry_files
from arena.players.sources.listing import (
    ARENA_CODE,
    Digests,
    digest_arena,
    digest_bot,
    listed_files,
    source_files,
)
from arena.players.sources.project import PROJECT_FILES, SCRIPT_SUFFIXES, SETTINGS_FILE
from arena.players.sources.project_files import (
    holds_output,
    is_environment,
    is_litter,
    is_output_file,
)
from arena.players.sources.spec import Bot, BotKind, BotSpec, at_commit
from arena.players.sources.starters import (
    write_starter_file,
    write_starter_project,
    write_wire_client,
)
