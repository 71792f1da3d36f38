"""Hand out a reference's boards only once the reviewed bot has played them."""

from arena.game import Unavailable, excerpt, harmless, harmless_lines
from arena.reviews.decisions import play_reference
from arena.runs import Batch, BotQueue, Follower, Game, Plan, Results, check_command


def review_queues(plan: Plan, results: Results | None) -> list[BotQueue]:
    assert results
    return [bot := BotQueue(plan, 0, results), ReferenceQueue(plan, bot, results)]


class ReferenceQueue(BotQueue):
    """The games of a review's reference. Each waits for the bot's game, and has its decisions."""

    def __init__(self, plan: Plan, bot: BotQueue, results: Results) -> None:
        super().__init__(plan, 1, results)
        self._bot = bot
        self._store = results

    def next_missing(self, horizon: int) -> int | None:
        return super().next_missing(min(horizon, self._bot.frontier))

    def hand_out(self, horizon: int, seconds: float, most: int) -> Batch:
        # A game's own time leaves out the copies, which take about twice as long again.
        batch, plan = super().hand_out(horizon, seconds / 3, most), self._plan
        bot = self._bot.entrant
        courses = [self._store.course(plan, bot, one.number) for one in batch.fixtures]
        function = f"{play_reference.__module__}:{play_reference.__name__}"
        batch.follower = Follower(function, courses, bot.plays_under(plan.score))
        return batch

    def _saved(self, board: int) -> Game | None:
        decisions = self._store.decisions(self._plan, board)
        if game := None if decisions is None else super()._saved(board):
            game.findings = decisions
        return game

    def _save(self, game: Game) -> Game:
        if game.findings is None:
            fault = game.late_fault or game
            said = [f"  | {line}" for line in harmless_lines(excerpt(fault.stderr)).splitlines()]
            claim = (
                f"the reference {self.entrant.bot.name} had a fault on board {game.board} "
                f"({fault.outcome}: {harmless(fault.reason, 500)}). A reference must be able to "
                "take up a game in any position; mend it, or choose another."
            )
            command = check_command(self._plan, self.index, game.board, play_on=True)
            raise Unavailable("\n".join([claim, *said, f"  {command}"]))
        kept = super()._save(game)
        self._store.save_decisions(self._plan, game.board, game.findings)
        kept.findings = game.findings
        return kept
