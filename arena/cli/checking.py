"""Play a few boards with one bot, and explain the first thing that is wrong."""

import random
from contextlib import AbstractContextManager, nullcontext

from arena.formats import format_position
from arena.game import BadInput, Cell, Unavailable, View, harmless, harmless_lines
from arena.players import (
    FAULTS,
    BotKind,
    InProcess,
    Outcome,
    Player,
    import_failure,
    launched,
    load,
)
from arena.replay import Replay
from arena.tournament import Game, Plan, play_game, unpack_record

_HINTS = {
    Outcome.TIMEOUT: "Answer each turn with one line and flush it, or raise --move-time.",
    Outcome.CRASHED: "A command must outlive each game. To debug a Python bot, add --in-process.",
    Outcome.ILLEGAL: "A move is one or more cells [x, y], from 0, at least one of them closed.",
}


class _Watched:
    """A player that remembers its last view, and seeds `random` as a bot's own process does."""

    view: View | None = None

    def __init__(self, player: Player) -> None:
        self._player = player
        self.start, self.stop = player.start, player.stop

    def move(self, view: View) -> list[Cell]:
        self.view = view
        if view.turn == 1:
            random.seed(view.seed)
        return self._player.move(view)


def check_bot(plan: Plan, boards: range, *, in_process: bool) -> bool:
    """Print how each board went, and return whether the bot played them all without a fault."""
    name = plan.entrants[0].bot.name
    with _player(plan, in_process=in_process) as player:
        watched = _Watched(player)
        for board in boards:
            game = play_game(name, watched, plan.fixture(board), keep_record=True)
            if game.outcome in FAULTS:
                _explain(name, game, watched.view)
                return False
            print(f"Board {board}: {_story(name, game)}", flush=True)
        _show_stderr(player.stop())
    print(f"{name} plays by the rules.")
    return True


def _player(plan: Plan, *, in_process: bool) -> AbstractContextManager[Player]:
    bot = plan.entrants[0].bot
    if not in_process:
        return launched(bot, plan.allowance)
    if bot.kind is BotKind.COMMAND:
        raise BadInput("--in-process is for Python bots; debug a command with its own tools")
    random.seed(0)
    try:
        return nullcontext(InProcess(load(bot.target[0])))
    except Unavailable:
        raise
    except (Exception, SystemExit) as error:
        raise Unavailable(f"cannot start {bot.name}:\n{import_failure(error)}") from None


def _story(name: str, game: Game) -> str:
    turns = f"{game.turns} turn" + "s" * (game.turns != 1)
    story = f"{game.outcome} after {turns} and {1000 * game.seconds:.0f} ms"
    if game.outcome is Outcome.EXPLODED and game.record:
        last = Replay(unpack_record(game.record), name).steps[-1]
        story += f"; {last.cell[0]},{last.cell[1]} was a {last}".removesuffix(", and hit a mine")
    return story


def _explain(name: str, game: Game, view: View | None) -> None:
    print(f"Board {game.board}, turn {game.turns}: {name} has a fault ({game.outcome}).")
    print(f"  {harmless(game.reason, 500)}\n  {_HINTS[game.outcome]}")
    _show_stderr(game.stderr)
    if view and view.width <= 80 and view.height <= 40:
        print(f"The position that it was sent:\n{format_position(view)}", end="")


def _show_stderr(stderr: str) -> None:
    if stderr.strip():
        print("The end of what it printed or wrote to standard error:")
        for line in harmless_lines(stderr).splitlines()[-20:]:
            print(f"  | {line}")
