"""A local worker process: it plays the batches that it is sent, and reports game by game."""

import os
import queue
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection

from msgspec import msgpack

from arena.game import BadInput, Unavailable
from arena.players import FAULTS, LaunchedPlayer, Outage, player_for
from arena.runs.game import Batch, play_batch
from arena.runs.memory_check import MemoryCheck
from arena.runs.pools.pool import Failure

_ORDER = msgpack.Decoder(Batch | MemoryCheck)


def main(pipe: Connection) -> None:
    """Carry out orders until the tournament ends.

    Each report is a game, the answer to a check, a `Failure`, or None for a batch whose slice of
    time has run out.
    """
    players: dict[int, LaunchedPlayer] = {}
    orders: queue.SimpleQueue[Batch | MemoryCheck] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=(pipe, orders, players)).start()
    try:
        while True:
            order = orders.get()
            if not isinstance(order, Batch):
                pipe.send_bytes(msgpack.encode(order.answer()))
                continue
            if order.entrant_index not in players:  # Only a bot's first batch brings its code.
                players[order.entrant_index] = player_for(order.entrant.bot, order.allowance)
            _play(order, players[order.entrant_index], pipe)
    except (Unavailable, BadInput) as error:
        with suppress(OSError):
            pipe.send_bytes(msgpack.encode(Failure(str(error), isinstance(error, Outage))))
    except ConnectionError:
        pass  # The tournament is gone, and `_receive` is tidying up.
    except BaseException:
        sys.excepthook(*sys.exc_info())
        os._exit(1)


def _play(batch: Batch, player: LaunchedPlayer, pipe: Connection) -> None:
    owed = len(batch.fixtures)
    for game in play_batch(batch, player):
        pipe.send_bytes(msgpack.encode(game))
        owed = 0 if game.outcome in FAULTS else owed - 1
    if batch.slice_seconds:
        player.stop()
    if owed:
        pipe.send_bytes(msgpack.encode(None))


def _receive(
    pipe: Connection,
    orders: "queue.SimpleQueue[Batch | MemoryCheck]",
    players: dict[int, LaunchedPlayer],
) -> None:
    """Receive orders on a separate thread, so that the run's end is noticed while a bot hangs."""
    try:
        with suppress(EOFError, OSError):
            while True:
                orders.put(_ORDER.decode(pipe.recv_bytes()))
        for player in list(players.values()):
            player.stop()
    finally:
        os._exit(0)


if __name__ == "__main__":
    main(Connection(int(sys.argv[1])))
