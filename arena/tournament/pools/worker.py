"""A local worker process: it plays the batches that it is sent, and reports game by game."""

import os
import queue
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection

from msgspec import msgpack

from arena.game import BadInput, Unavailable
from arena.players import FAULTS, Player, is_unedited, player_for
from arena.tournament.game import Batch, play_batch


def main(pipe: Connection) -> None:
    """Each report is a game, or the text of why a bot cannot start."""
    players: dict[int, Player] = {}
    firsts: dict[int, Batch] = {}  # Only a bot's first batch brings its code.
    batches: queue.SimpleQueue[Batch] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=(pipe, batches, players)).start()
    try:
        while True:
            batch = batches.get()
            index = batch.entrant_index
            if index not in players:
                _check_unedited(firsts.setdefault(index, batch))
                players[index] = player_for(batch.entrant.bot, batch.allowance)
            for game in play_batch(batch, players[index]):
                pipe.send_bytes(msgpack.encode(game))
                if game.outcome in FAULTS:
                    _check_unedited(firsts[index])
    except (Unavailable, BadInput) as error:
        with suppress(OSError):
            pipe.send_bytes(msgpack.encode(str(error)))
    except ConnectionError:
        pass  # The tournament is gone, and `_receive` is tidying up.
    except BaseException:
        sys.excepthook(*sys.exc_info())
        os._exit(1)


def _check_unedited(batch: Batch) -> None:
    """A new process reads the bot's files again, and its games must not go under the old hash."""
    bot = batch.entrant.bot
    if batch.keep_records and not is_unedited(bot, batch.entrant.identity):
        raise Unavailable(f"{bot.typed} was edited during the run; start the run again")


def _receive(
    pipe: Connection, batches: "queue.SimpleQueue[Batch]", players: dict[int, Player]
) -> None:
    """In its own thread, so the end of the tournament is noticed even while a bot hangs."""
    try:
        with suppress(EOFError, OSError):
            while True:
                batches.put(msgpack.decode(pipe.recv_bytes(), type=Batch))
        for player in list(players.values()):
            player.stop()
    finally:
        os._exit(0)


if __name__ == "__main__":
    main(Connection(int(sys.argv[1])))
