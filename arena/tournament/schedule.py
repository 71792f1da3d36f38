"""Play what is missing, in any order, and give the games back in the plan's order."""

from collections.abc import Iterator

from arena.tournament.bot_queue import BotQueue, ReferenceQueue, Watch
from arena.tournament.game import Game
from arena.tournament.plan import Plan
from arena.tournament.pools.pool import Pool
from arena.tournament.results import Results

_LEAD = 2000  # For each job, how many boards play may run ahead. It keeps the memory flat.


def rounds(
    plan: Plan, results: Results | None, pool: Pool | None, watch: Watch | None = None
) -> Iterator[list[Game]]:
    """For each board, every entrant's game. With no pool, it ends where the results do."""
    queues = [BotQueue(plan, index, results, watch) for index in range(len(plan.entrants))]
    if plan.review and results:
        queues[1] = ReferenceQueue(plan, queues[0], results, watch)
    for place in range(plan.boards):
        while not all(queue.look_for(place) for queue in queues):
            if pool is None:
                return
            horizon = min(plan.boards, place + _LEAD * pool.size)
            _feed(queues, pool, horizon)
            for delivery in pool.collect():
                queues[delivery.entrant_index].receive(delivery)
        yield [queue.take(place) for queue in queues]


def _feed(queues: list[BotQueue], pool: Pool, horizon: int) -> None:
    """Fill the pool, always from the bot that is furthest behind."""
    while pool.has_space:
        firsts = ((queue.next_missing(horizon), queue.index) for queue in queues)
        waiting = [(place, index) for place, index in firsts if place is not None]
        if not waiting:
            return
        first, index = min(waiting)
        fair_share = (horizon - first) // (2 * pool.size)  # So that all jobs finish together.
        pool.submit(queues[index].hand_out(horizon, pool.batch_seconds, fair_share))
