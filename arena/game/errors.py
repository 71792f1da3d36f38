"""The failures that reach a user as a message and an exit code."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import MsgspecError


class BadInput(ValueError):
    """An argument or a file is wrong. The text says what, where and what to do."""


class BadOption(BadInput):
    """An option of the Python API is wrong.

    The message puts option names in backticks, so that `as_flags` can reword them as flags.
    """


class Unavailable(Exception):
    """A bot, a server or a cluster could not be launched or reached.

    A bot raises it to say that something it depends on is down.
    """


@contextmanager
def lone_errors() -> Iterator[None]:
    """Unwrap an exception group whose errors are all of one type, and raise the first of them.

    If the group includes a `KeyboardInterrupt`, raise that. Any other group is raised unchanged.
    """
    try:
        yield
    except BaseExceptionGroup as group:
        errors = list(_leaves(group))
        errors = [error for error in errors if isinstance(error, KeyboardInterrupt)] or errors
        if len({type(error) for error in errors}) > 1:
            raise
        raise errors[0] from errors[0].__cause__


def _leaves(error: BaseException) -> Iterator[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        for inner in error.exceptions:
            yield from _leaves(inner)
    else:
        yield error


def validation_problem(error: MsgspecError) -> str:
    """Reword msgspec's error so that it names the field and never repeats the sender's value."""
    problem, found, place = str(error).rpartition(" - at `")
    if not found:
        problem, place = place, ""
    if problem.startswith("Invalid"):
        problem = "not one of the allowed values"
    problem = re.sub(r"Object missing required field `(\w+)`", r"\1 is missing", problem)
    problem = problem[0].lower() + problem[1:].replace("`", "")
    field = place.rpartition("$")[2].strip(".`")
    return f"{field}: {problem}" if field else problem
