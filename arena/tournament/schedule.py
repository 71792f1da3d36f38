"""Play what is missing, in any order, and give the games back in board order."""

from collections.abc import Iterator

from arena.tournament.bot_queue import BotQueue
from arena.tournament.game import Batch, Game
from arena.tournament.plan import Plan
from arena.tournament.pools.pool import Pool
from arena.tournament.results import Results

_LEAD = 2000  # For each job, how many boards play may run ahead. It keeps the memory flat.


def rounds(plan: Plan, results: Results | None, pool: Pool | None) -> Iterator[list[Game]]:
    """For each board, every entrant's game. With no pool, it ends where the results do."""
    lanes = [BotQueue(plan, index, results) for index in range(len(plan.entrants))]
    for board in range(plan.boards):
        while not all(lane.has(board) for lane in lanes):
            if pool is None:
                return
            horizon = min(plan.boards, board + _LEAD * pool.size)
            _feed(plan, lanes, pool, horizon, keep_records=results is not None)
            for delivery in pool.collect():
                lanes[delivery.lane].receive(delivery)
        yield [lane.take(board) for lane in lanes]


def _feed(
    plan: Plan, lanes: list[BotQueue], pool: Pool, horizon: int, *, keep_records: bool
) -> None:
    """Fill the pool, always from the bot that is furthest behind."""
    while pool.has_room:
        firsts = ((lane.next_missing(horizon), lane.index) for lane in lanes)
        waiting = [(board, index) for board, index in firsts if board is not None]
        if not waiting:
            return
        first, index = min(waiting)
        fair_share = (horizon - first) // (2 * pool.size)  # So that all jobs finish together.
        boards = lanes[index].hand_out(horizon, pool.batch_seconds, fair_share)
        fixtures = [plan.fixture(number) for number in boards]
        pool.submit(Batch(index, plan.entrants[index], plan.allowance, fixtures, keep_records))
