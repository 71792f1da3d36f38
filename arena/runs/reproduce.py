"""Say which boards a plan deals: in a few words, and as a command that plays one again."""

import shlex
from collections.abc import Mapping

from arena.game import Allowance, FirstClick
from arena.players import BotKind
from arena.runs.options import ALLOWANCE_OPTIONS
from arena.runs.plan import Plan

ANALYSIS = "arena.analysis"  # What `no_analysis` withholds from an entry.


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
        keywords = (
            f"{key}={value!r}" for key, value in (this_board | dealing_options(plan)).items()
        )
        return f"arena.Simulation({level!r}, {', '.join(keywords)})"
    options: dict[str, object] = {"boards_from": plan.source} if plan.source else {"level": level}
    options |= dealing_options(plan)
    if play_on:
        options["score"] = plan.score
    if spec.kind is BotKind.ENTRY:
        options |= {"bot": spec.target[1:] and spec.target[1]}  # Its folder may hold several.
        options |= entry_options(plan, no_analysis=ANALYSIS in spec.withheld)
    else:
        options |= _limits(plan)
    return command_line("check", spec.lasting, options | this_board)


def entry_options(plan: Plan, *, no_analysis: bool) -> dict[str, object]:
    """Return the options with which `check` runs a bot as the plan's entries were run."""
    confinement = {"sandbox": None, "no_sandbox": not plan.allowance.sandbox}
    return {"as_entry": True, "no_analysis": no_analysis} | _limits(plan) | confinement


def _limits(plan: Plan) -> dict[str, object]:
    return {
        option: value
        for field, option in ALLOWANCE_OPTIONS.items()
        if (value := getattr(plan.allowance, field)) != getattr(Allowance(), field)
    }


def command_line(command: str, bot: str, options: Mapping[str, object]) -> str:
    """Return a command for a shell, with a flag for each option that is set."""
    words = ["arena", command, bot]
    for option, value in options.items():
        flag = f"--{option.replace('_', '-')}"
        if value is True:
            words.append(flag)
        elif value or type(value) is int:
            words += flag, _typed(value)
    return shlex.join(words)


def dealing_options(plan: Plan) -> dict[str, object]:
    """Return the options that affect how the mines are laid, apart from any at its default."""
    options = {
        "start": plan.start,
        "first_click": plan.first_click is not FirstClick.ZERO and plan.first_click.value,
        "no_guess": plan.rules.no_guess,
    }
    return {name: value for name, value in options.items() if value}


def _typed(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
