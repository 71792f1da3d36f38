"""The child process that runs someone's Python bot. It is sent views and never a layout."""

import os
import random
import sys
import traceback

from msgspec import json

from arena.game.errors import Unavailable
from arena.game.view import View
from arena.players.in_process import InProcess
from arena.players.lines import HostAnswer, Turn
from arena.players.loading import load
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
        player = InProcess(load(target))
    except Unavailable as error:
        sys.exit(str(error))
    except Exception as error:
        sys.exit(import_failure(error))

    answer = HostAnswer([])  # The first one says that the bot has loaded.
    while True:
        answers.write(json.encode(answer) + b"\n")
        answers.flush()
        if not (line := turns.readline()):
            return
        turn = json.decode(line, type=Turn)
        if turn.turn == 1:
            random.seed(turn.seed)
        view = View(turn.rows, turn.mines, turn.start, turn.seed, turn.turn, turn.opened)
        try:
            answer = HostAnswer(player.move(view))
        except Fault as fault:
            print(fault.stderr, end="", flush=True)
            answer = HostAnswer([], (fault.outcome, fault.reason))


def import_failure(error: BaseException) -> str:
    """The traceback of `error`, without the frames that did the importing."""
    report = traceback.TracebackException.from_exception(error)
    ours = ("<frozen", os.path.dirname(__file__))  # noqa: PTH120
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    return "".join(report.format()).rstrip()


if __name__ == "__main__":
    main(sys.argv[1])
