"""How every command reads its flags and shows them in its help."""

import re
from collections import Counter
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

OPTIONAL_CELL = "[X,Y]"
"""The metavar of a flag whose cell may be left out. Its value is then the empty string."""


class Command(TyperCommand):
    """Refuses a flag that holds one value but is given twice, where the last would silently win."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        optional = [flag.opts[0] for flag in self.params if flag.metavar == OPTIONAL_CELL]
        args = [
            f"{word}="
            if word in optional and not re.fullmatch(r"[-(\s]*\d[-\d,\s)]*", after)
            else word
            for word, after in zip(args, [*args[1:], ""], strict=False)
        ]
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for flag, count in Counter(given).items():
            is_option = isinstance(flag, TyperOption) and not ctx.resilient_parsing
            if count > 1 and is_option and _takes_one_value(flag):
                raise typer.BadParameter(f"{flag.opts[0]} takes one value, but is given twice")
        return super().parse_args(ctx, args)

    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))


class Group(TyperGroup):
    """The `arena` command itself."""

    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))


def _takes_one_value(option: Any) -> bool:
    return not (option.multiple or option.is_flag)


def _without_types(parameters: list[Any]) -> list[Any]:
    """Keep typer from showing Python's types, as in `--json <bool>` and `BOT <list[str]>`."""
    for parameter in parameters:
        has_value = isinstance(parameter, TyperOption) and not parameter.is_flag
        shown = (parameter.metavar or parameter.name.upper()) if has_value else None
        parameter.display_type_rich = lambda ctx, shown=shown: shown
    return parameters
