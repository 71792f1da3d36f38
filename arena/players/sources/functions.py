"""A bot that is a function or a class in the caller's own process."""

import inspect
from functools import partial
from typing import Any

from arena.game import BadInput, harmless


def name_of(bot: Any) -> str:
    """Return a function's or class's own name, or for a plain `move` or `Bot`, its module's."""
    if isinstance(bot, partial):
        shown = (f"{key}={value}" for key, value in bot.keywords.items() if _is_short(value))
        return " ".join([name_of(bot.func), *shown])
    if inspect.ismethod(bot):
        return name_of(bot.__self__)
    name: str = getattr(bot, "__name__", type(bot).__name__)
    module: str = getattr(bot, "__module__", None) or "__main__"
    if name in ("move", "Bot") and module != "__main__":
        return module.rpartition(".")[2]
    return name.strip("<>")


def freeze(bot: Any) -> bytes:
    """Return the pickle that is sent to the bot's own process."""
    from arena.players.sources.pickling import pickled

    if not callable(bot):
        hint = "; give its class, or its `move`" if hasattr(bot, "move") else ""
        raise BadInput(
            f"a bot is a string, a path, a function or a class, not a {type(bot).__name__}{hint}"
        )
    try:
        return pickled(bot)
    except Exception as error:  # An object's own `__reduce__` may raise anything.
        raise BadInput(
            f"cannot send {harmless(name_of(bot))} to its own process: {harmless(str(error))}"
            f"{_culprit(bot)}. Make that object inside the bot, or give the path of a .py file"
        ) from error


def _culprit(bot: Any) -> str:
    """Name the bot's variable that cannot be pickled, if it can be found."""
    from arena.players.sources.pickling import pickled

    try:
        variables = inspect.getclosurevars(bot.func if isinstance(bot, partial) else bot)
    except (TypeError, ValueError):
        return ""
    for name, value in {**variables.globals, **variables.nonlocals}.items():
        try:
            pickled(None if value is bot else value)
        except Exception:
            return f", which it reaches through `{name}`"
    return ""


def _is_short(value: object) -> bool:
    return isinstance(value, int | float | str) and len(str(value)) <= 12
