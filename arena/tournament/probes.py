"""The questions that a run asks about a bot before play. A worker answers each."""

import time
from enum import StrEnum, auto
from itertools import cycle, islice
from math import inf

from msgspec import Struct

from arena.game import Allowance, Cell, Status
from arena.players import (
    FAULTS,
    BotSpec,
    Fault,
    Inputs,
    Outcome,
    Player,
    ask,
    launched,
    survey,
)
from arena.simulation import Fixture, TimedSimulation
from arena.tournament.game import play_game
from arena.tournament.plan import Memory, Score

RECHECK_SECONDS = 3  # For playing saved games again, and as much again if one of them differs.
_REPEATS = 8  # A bot that tosses a coin in a game plays it alike this often 1 time in 256.

MEMORY_BOARDS = 300  # The most that are played in search of games that follow a loss.
_AFTER_A_LOSS = 8
_FEWEST_AFTER_A_LOSS = 3
_MEMORY_SECONDS = 10  # Once this is spent, the fewest are enough.
_MOST_FAULTS = 2


class Survey(Struct, tag=True):
    """What are these inputs now, where the bot plays?"""

    bot: BotSpec
    allowance: Allowance
    keys: list[str]

    def answer(self) -> Inputs:
        return survey(self.bot, self.keys)


class Rerun(StrEnum):
    """What came of playing a bot's saved games again."""

    SAME = auto()
    CHANGED = auto()  # It now makes another move, and always the same one.
    UNREPEATABLE = auto()


class SavedMoves(Struct, array_like=True):
    """A board, and the cells that the bot opened on it."""

    fixture: Fixture
    cells: list[Cell]


class Recheck(Struct, tag=True):
    """Does the bot still make the moves of these saved games?"""

    bot: BotSpec
    allowance: Allowance
    games: list[SavedMoves]

    def answer(self) -> tuple[Rerun, Inputs]:
        """Return the finding, and what the bot was seen to read."""
        with launched(self.bot, self.allowance) as player:
            return self._play_again(player), player.seen()

    def _play_again(self, player: Player) -> Rerun:
        deadline = time.monotonic() + RECHECK_SECONDS
        for game in self.games:
            if (moves := _departure(player, game, deadline)) is not None:
                is_steady = self._departs_alike(player, game, moves)
                return Rerun.CHANGED if is_steady else Rerun.UNREPEATABLE
            if time.monotonic() > deadline:
                break
        return Rerun.SAME

    def _departs_alike(self, player: Player, game: SavedMoves, moves: list[Cell]) -> bool:
        """Return whether the bot departs from the saved game in the same way each time.

        Another game comes before each repeat, so that a bot with memory shows itself too.
        """
        deadline = time.monotonic() + RECHECK_SECONDS
        for other in islice(cycle(self.games[::-1]), _REPEATS):
            if _departure(player, game, inf) != moves:
                return False
            if time.monotonic() > deadline:
                break
            _departure(player, other, deadline, to_the_end=True)
        return True


def _departure(
    player: Player, saved: SavedMoves, deadline: float, *, to_the_end: bool = False
) -> list[Cell] | None:
    """Return the bot's moves up to the first that differs from the saved game, if any does."""
    game = TimedSimulation(saved.fixture)
    try:
        while game.status is Status.PLAYING:
            game.play(ask(player, game.view), 0.0)
            if not to_the_end and game.cells != saved.cells[: len(game.cells)]:
                break
            if game.status is Status.PLAYING and time.monotonic() > deadline:
                return None
    except Fault:
        return game.cells
    return None if game.cells == saved.cells else game.cells


class MemoryCheck(Struct, tag=True):
    """Does the bot carry anything from one game to the next?

    Under the expected score a bot plays on past a mine, and so never sees a loss. The check plays
    some boards plainly, then the same boards backwards under that score, in one process, and
    compares the moves. So each board is played after two different pasts.
    """

    bot: BotSpec
    allowance: Allowance
    fixtures: list[Fixture]
    whole_run: bool  # Whether the run has no other boards.

    def answer(self) -> tuple[Memory, Inputs]:
        """Return the finding, and what the bot was seen to read."""
        with launched(self.bot, self.allowance) as player:
            plain, is_enough = self._play_past_losses(player)
            scored = self._play(player, len(plain), Score.EXPECTED)
            seen = player.seen()
        pairs = zip(plain, scored, strict=True)
        if all(one == other for one, other in pairs if one and other):
            return Memory.NONE if is_enough else Memory.UNTESTED, seen
        with launched(self.bot, self.allowance) as player:
            again = [self._play(player, len(plain), score) for score in Score]
        return Memory.FOUND if again == [plain, scored] else Memory.UNREPEATABLE, seen

    def _play_past_losses(self, player: Player) -> tuple[list[bytes | None], bool]:
        """Return the hash of each game's moves, and whether enough of the games followed a loss."""
        deadline = time.monotonic() + _MEMORY_SECONDS
        moves: list[bytes | None] = []
        after_a_loss, lost = 0, False
        for fixture in self.fixtures:
            game = play_game(self.bot.name, player, fixture, keep_record=False)
            moves.append(None if game.outcome in FAULTS else game.moves)
            after_a_loss += lost and game.outcome not in FAULTS
            lost = game.outcome in (Outcome.EXPLODED, Outcome.RESIGNED)
            wanted = _AFTER_A_LOSS if time.monotonic() < deadline else _FEWEST_AFTER_A_LOSS
            if after_a_loss >= wanted or moves.count(None) >= _MOST_FAULTS:
                break
        is_all = self.whole_run and len(moves) == len(self.fixtures)
        return moves, is_all or after_a_loss >= _FEWEST_AFTER_A_LOSS

    def _play(self, player: Player, boards: int, score: Score) -> list[bytes | None]:
        step = -1 if score is Score.EXPECTED else 1
        games = (
            play_game(self.bot.name, player, fixture, keep_record=False, score=score)
            for fixture in self.fixtures[:boards][::step]
        )
        return [None if game.outcome in FAULTS else game.moves for game in games][::step]


Probe = Survey | Recheck | MemoryCheck
