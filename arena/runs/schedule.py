"""Play what is missing, in any order, and give the games back in the plan's order."""

from collections.abc import Callable, Iterator
from math import ceil

from arena.players import Outage
from arena.runs.bot_queue import BotQueue
from arena.runs.game import Round
from arena.runs.plan import Entrant, Plan, RunKind
from arena.runs.pools.pool import Delivery, Pool
from arena.runs.progress import Advance
from arena.runs.results import Results

_LEAD = 2000  # For each job, how many boards play may run ahead. It keeps the memory flat.

# A few bots each keep a process in every worker. More bots, and a contest's, take turns instead:
# a process lives for one slice of time, and all play one stage of the boards before the next.
_MOST_KEPT_RUNNING = 8
_SLICE_SECONDS = 5
_MOST_WAITING = 50_000  # Games that have been played but not yet counted.
_SHORTEST_STAGE = 100


def saved_rounds(plan: Plan, results: Results | None) -> Iterator[Round]:
    """Yield the saved games of each board in turn, for as far as they go."""
    return played_rounds(plan, usual_queues(plan, results), None)


def usual_queues(plan: Plan, results: Results | None) -> list[BotQueue]:
    return [BotQueue(plan, index, results) for index in range(len(plan.entrants))]


def played_rounds(
    plan: Plan,
    queues: list[BotQueue],
    pool: Pool | None,
    before_saving: Callable[[Entrant], None] = lambda entrant: None,
    advance: Advance = lambda done: None,
) -> Iterator[Round]:
    """Yield the games of each board in turn. The pool plays those that are not saved.

    `advance` is told each rise in the boards that are done. Where bots take turns, some are far
    ahead of others, and it is told their average.
    """
    takes_turns = plan.kind is RunKind.CONTEST or len(queues) > _MOST_KEPT_RUNNING
    told = 0
    for place in range(plan.boards):
        playing = [queue for queue in queues if place < queue.end]
        if len(playing) < plan.kind.fewest_bots:
            return
        while any(queue.is_waiting_for(place) for queue in queues):
            if pool is None:
                return
            if takes_turns:
                stage = min(max(_MOST_WAITING // len(queues), _SHORTEST_STAGE), _LEAD * pool.size)
                _feed_slices(queues, pool, min(plan.boards, (place // stage + 1) * stage))
            else:
                _feed(queues, pool, min(plan.boards, place + _LEAD * pool.size))
            _receive(pool.collect(), queues, before_saving)
            average = place + sum(queue.games_waiting for queue in queues) // len(queues)
            if takes_turns and average > told:
                advance(told := average)
        if place >= told:
            advance(told := place + 1)
        yield {queue.index: queue.take(place) for queue in playing}


def _receive(
    deliveries: list[Delivery], queues: list[BotQueue], before_saving: Callable[[Entrant], None]
) -> None:
    """Save all the games that have come back, and only then raise any outage."""
    for index in {delivery.entrant_index for delivery in deliveries}:
        before_saving(queues[index].entrant)
    for delivery in deliveries:
        queues[delivery.entrant_index].receive(delivery)
    for delivery in deliveries:
        if delivery.outage:
            raise Outage(delivery.outage)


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


def _feed_slices(queues: list[BotQueue], pool: Pool, horizon: int) -> None:
    """Give each idle worker the bot that has had the least time, so that none is held up."""
    for _ in range(pool.size - sum(queue.batches_out for queue in queues)):
        firsts = {queue: queue.next_missing(horizon) for queue in queues}
        left = {queue: horizon - first for queue, first in firsts.items() if first is not None}
        if not left:
            return
        queue = min(left, key=lambda queue: (queue.batches_out, queue.seconds_used))
        fair_share = ceil(left[queue] / ceil(pool.size / len(left)))
        pool.submit(queue.hand_out_slice(horizon, _SLICE_SECONDS, fair_share))
