"""Load a Python bot and answer its turns. The process is sent views and never a layout."""

from __future__ import annotations

import dataclasses
import json
import operator
import os
import reprlib
import sys
import traceback
from contextlib import suppress
from typing import IO, Any

from .loading import CannotLoad, begin_game, import_failure, load
from .seeding import seed_randomness
from .views import view_class


def main() -> None:
    """Read a line that says what to load, report that it has loaded, and then answer each turn."""
    # Take the pipes for ourselves, so that the bot's print and input cannot touch them.
    turns, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    request = json.loads(turns.readline())
    sys.argv = [request["target"]]
    view = view_class(request.pop("lent"))
    fields = [field.name for field in dataclasses.fields(view)]
    unavailable = sys.modules["arena"].Unavailable
    seed_randomness(0)
    try:
        move = bot = load(**request)
    except unavailable as error:
        _send(_outage(error), answers)
        return
    except CannotLoad as error:
        sys.exit(str(error))
    except Exception as error:
        sys.exit(import_failure(error))

    answer: dict[str, Any] = {"open": []}
    while True:
        _send(answer, answers)
        if not (line := turns.readline()):
            return
        turn = json.loads(line)
        turn["rows"], turn["opened"] = tuple(turn["rows"]), tuple(map(tuple, turn["opened"]))
        turn["start"] = turn["start"] and tuple(turn["start"])
        try:
            if turn["turn"] == 1:
                seed_randomness(turn["seed"])
                move = begin_game(bot)
            answer = _answer(move(view(**{name: turn[name] for name in fields if name in turn})))
        except unavailable as error:
            answer = _outage(error)
        except (Exception, SystemExit) as error:
            print(import_failure(error), flush=True)
            summary = traceback.format_exception_only(type(error), error)[-1]
            answer = _fault("crashed", summary.strip())


def _send(answer: dict[str, Any], answers: IO[bytes]) -> None:
    with suppress(AttributeError, OSError, ValueError):  # The bot may have closed it.
        sys.stderr.flush()  # An unfinished line belongs to this turn, and not to the next.
    answers.write(json.dumps(answer).encode() + b"\n")
    answers.flush()


def _answer(move: Any) -> dict[str, Any]:
    """Turn a bot's move into an answer. It accepts the same forms as `arena.game.as_cells`."""
    is_iterable = hasattr(move, "__iter__") and not isinstance(move, (str, bytes, dict))
    items: list[Any] = list(move) if is_iterable else [None]
    cells = items if not items or hasattr(items[0], "__iter__") else [items]
    try:
        return {"open": [(operator.index(x), operator.index(y)) for x, y in cells]}
    except (TypeError, ValueError):
        wanted = "a cell (x, y) of two integers or a list of cells"
        return _fault("illegal", f"it returned {reprlib.repr(move)}, not {wanted}")


def _fault(outcome: str, reason: str) -> dict[str, Any]:
    return {"open": [], "fault": [outcome, _sendable(reason)]}


def _outage(error: Exception) -> dict[str, Any]:
    return {"unavailable": _sendable(str(error))}


def _sendable(text: str) -> str:
    return text[:1000].encode(errors="replace").decode()
