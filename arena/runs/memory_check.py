"""Find out, before play, whether a bot carries anything from one game to the next."""

import time

from msgspec import Struct

from arena.game import Allowance
from arena.players import (
    FAULTS,
    BotSpec,
    Outcome,
    Player,
    launched,
)
from arena.runs.game import play_game
from arena.runs.plan import Memory, Score
from arena.simulation import Fixture

MEMORY_BOARDS = 300  # The most that are played in search of games that follow a loss.
_AFTER_A_LOSS = 8
_FEWEST_AFTER_A_LOSS = 3
_MEMORY_SECONDS = 10  # Once this is spent, the fewest are enough.
_MOST_FAULTS = 2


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

    def answer(self) -> Memory:
        with launched(self.bot, self.allowance) as player:
            plain, is_enough = self._play_past_losses(player)
            scored = self._play(player, len(plain), Score.EXPECTED)
        pairs = zip(plain, scored, strict=True)
        if all(one == other for one, other in pairs if one and other):
            return Memory.NONE if is_enough else Memory.UNTESTED
        with launched(self.bot, self.allowance) as player:
            again = [self._play(player, len(plain), score) for score in Score]
        return Memory.FOUND if again == [plain, scored] else Memory.UNREPEATABLE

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
