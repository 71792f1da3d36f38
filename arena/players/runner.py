"""The child process that runs someone's Python bot. It is sent views and never a layout."""

import os
import random
import sys

from msgspec import json

from arena.game import Unavailable, View
from arena.players.in_process import InProcess
from arena.players.lines import RunnerAnswer, Turn
from arena.players.loading import import_failure, load, unpickle
from arena.players.player import Fault


def main(target: str) -> None:
    # Take the pipes for ourselves, so that the bot's print and input cannot touch them.
    turns, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.argv = [target]

    random.seed(0)
    try:
        pickle = json.decode(turns.readline(), type=bytes)
        player = InProcess(unpickle(pickle) if pickle else load(target))
    except Unavailable as error:
        sys.exit(str(error))
    except Exception as error:
        sys.exit(import_failure(error))

    answer = RunnerAnswer([])  # The first one says that the bot has loaded.
    while True:
        answers.write(json.encode(answer) + b"\n")
        answers.flush()
        if not (line := turns.readline()):
            return
        turn = json.decode(line, type=Turn)
        if turn.turn == 1:
            random.seed(turn.seed)
        view = View(
            turn.rows, turn.mines, turn.start, turn.seed, turn.turn, turn.opened, turn.first_click
        )
        try:
            answer = RunnerAnswer(player.move(view))
        except Fault as fault:
            print(fault.stderr, end="", flush=True)
            answer = RunnerAnswer([], (fault.outcome, fault.reason))


if __name__ == "__main__":
    main(sys.argv[1])
