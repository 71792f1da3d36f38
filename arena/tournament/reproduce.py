"""Say which boards a plan deals: in a few words, and as a command that plays one again."""

import shlex
from collections.abc import Mapping

from arena.game import Allowance, FirstClick
from arena.players import BotKind
from arena.tournament.options import ALLOWANCE_OPTIONS
from arena.tournament.plan import Plan


def describe_boards(plan: Plan) -> str:
    words = [plan.source or plan.rules.level.name]
    if plan.start:
        words.append(
            f"from {_typed(plan.start)}" if isinstance(plan.start, tuple) else "(bot starts)"
        )
    if plan.first_click is FirstClick.SAFE:
        words.append("(classic rule)")
    if plan.rules.no_guess:
        words.append("(no guess)")
    return " ".join(words)


def check_command(plan: Plan, bot: int, board: int, *, play_on: bool = False) -> str:
    """Return the command that plays a game again, and with `play_on` what followed it.

    A function has no name that a command could find, so it gets the same board in Python.
    """
    spec, level = plan.entrants[bot].bot, plan.rules.level.name
    this_board = {"seed": plan.seed, "board": board}
    if spec.kind is BotKind.FUNCTION and plan.source is None:
        keywords = (f"{key}={value!r}" for key, value in (this_board | _dealing(plan)).items())
        return f"arena.Simulation({level!r}, {', '.join(keywords)})"
    options: dict[str, object] = {"boards_from": plan.source} if plan.source else {"level": level}
    options |= _dealing(plan)
    if play_on:
        options["score"] = plan.score
    is_entry = spec.kind is BotKind.ENTRY
    adapter = plan.contest.adapter if plan.contest else None
    if is_entry and not adapter and spec.target[1:] and spec.target[1]:
        options["bot"] = spec.target[1]  # Its folder may hold several.
    terms = entry_flags(plan, adapter) if is_entry else _as_flags(_limits(plan))
    words = "arena", "check", spec.lasting, *_as_flags(options), *terms, *_as_flags(this_board)
    return shlex.join(words)


def entry_flags(plan: Plan, adapter: str | None) -> list[str]:
    """Return the flags with which `check` runs a bot as the plan's entries were run."""
    terms = {
        "as_entry": True,
        "adapter": adapter,
        "no_analysis": plan.contest and plan.contest.no_analysis,
        **_limits(plan),
        "sandbox": None,
        "no_sandbox": not plan.allowance.sandbox,
    }
    return _as_flags({option: value for option, value in terms.items() if value})


def _limits(plan: Plan) -> dict[str, object]:
    return {
        option: value
        for field, option in ALLOWANCE_OPTIONS.items()
        if (value := getattr(plan.allowance, field)) != getattr(Allowance(), field)
    }


def _as_flags(options: Mapping[str, object]) -> list[str]:
    words = []
    for option, value in options.items():
        flag = f"--{option.replace('_', '-')}"
        words += [flag] if value is True else [flag, _typed(value)]
    return words


def _dealing(plan: Plan) -> dict[str, object]:
    """Return the options that affect how the mines are laid, apart from any at its default."""
    options = {
        "start": plan.start,
        "first_click": plan.first_click is not FirstClick.ZERO and plan.first_click.value,
        "no_guess": plan.rules.no_guess,
    }
    return {name: value for name, value in options.items() if value}


def _typed(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
