"""Keep trio's exception groups from reaching callers who expect a plain error."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def lone_errors() -> Iterator[None]:
    """Raise what is in a group, if it is all of one type or includes Ctrl-C."""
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
