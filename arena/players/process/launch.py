"""Make the right kind of player for a prepared bot."""

import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, nullcontext, suppress
from typing import Any

from arena.game import Allowance, BadInput, BadOption, Cell, Unavailable, View
from arena.players.process.in_process import InProcess
from arena.players.process.piped import Piped
from arena.players.process.player import Fault, LaunchedPlayer, Player
from arena.players.process.program import what_to_load
from arena.players.runner.loading import CannotLoad, import_failure, load
from arena.players.runner.seeding import seed_randomness
from arena.players.sources.spec import BotSpec


def player_for(bot: BotSpec, allowance: Allowance) -> LaunchedPlayer:
    """Return a player, which the caller must `stop`. Only a bundled bot runs in this process."""
    if bot.code.bundled:
        return InProcess(_loaded(bot), allowance.move_seconds, allowance.game_seconds)
    return Piped(bot, allowance)


@contextmanager
def launched(bot: BotSpec, allowance: Allowance) -> Iterator[LaunchedPlayer]:
    """Start a player, and stop it when the block ends. Raises `Unavailable` if it cannot start."""
    player = player_for(bot, allowance)
    try:
        with suppress(Fault):  # Its first move tries again, and is charged for it.
            player.start()
        yield player
    finally:
        player.stop()


@contextmanager
def launched_here(bot: BotSpec) -> Iterator[Player]:
    """Run a Python bot in this process, for a debugger.

    It is seeded as usual, but has no limits.
    """
    project = bot.code.project
    if not bot.code.is_python:
        raise BadOption("`in_process` is for Python bots; debug a command with its own tools")
    if project and project.settings.python:
        raise BadOption(
            f"`in_process` would run {bot.name} in {sys.executable}, not in its own interpreter; "
            'take "python" out of arena.toml while you debug'
        )
    with chdir(project.folder) if project else nullcontext():
        seed_randomness(0)
        yield _Seeded(_loaded(bot), stopping=bot.stopping)


class _Seeded(InProcess):
    """A bot in this process whose generators are seeded for each game."""

    def move(self, view: View) -> list[Cell]:
        if view.turn == 1:
            seed_randomness(view.seed)
        return super().move(view)


def _loaded(bot: BotSpec) -> Callable[..., Any]:
    arguments = what_to_load(bot, confined=False)
    try:
        return load(**arguments)
    except CannotLoad as error:
        failure = BadInput if bot.code.bundled else Unavailable
        raise failure(f"cannot start {bot.name}: {error}") from None
    except (Exception, SystemExit) as error:
        raise Unavailable(f"cannot start {bot.name}:\n{import_failure(error)}") from None
