"""Turn a run's bots and options into a plan."""

import hmac

from msgspec import json, structs

from arena.formats import read_layouts
from arena.game import BadOption, FirstClick
from arena.referee import Layout
from arena.runs.options import RunOptions
from arena.runs.plan import Plan, RunKind, Score
from arena.simulation import (
    BOT_STARTS,
    read_first_click,
    read_rules,
    read_seed,
    read_start,
)


def plan_boards(options: RunOptions, kind: RunKind, *, boards: int = 1000) -> Plan:
    """Return a plan that has no entrants yet.

    `boards` is how many to deal if the options do not say.
    """
    start, first_click = read_start(options.start), read_first_click(options.first_click)
    plan = Plan(
        entrants=[],
        boards=options.boards or boards,
        seed=read_seed(options.seed),
        rules=read_rules("expert", None, no_guess=False),
        start=start,
        allowance=options.allowance,
        kind=kind,
        first_click=first_click,
        score=_read_score(options),
    )
    if options.boards_from is None:
        rules = read_rules(options.level or "expert", start, no_guess=options.no_guess)
        return structs.replace(plan, rules=rules)

    if options.level or options.no_guess:
        raise BadOption("`boards_from` gives the layouts, so drop `level` and `no_guess`")
    if start == BOT_STARTS or first_click is not FirstClick.ZERO:
        raise BadOption(
            '`boards_from` has its mines laid already, so drop `start="bot"` and `first_click`'
        )
    layouts = read_layouts(options.boards_from, start)
    plan = structs.replace(plan, source=str(options.boards_from))
    if kind is not RunKind.COMPARE:
        layouts = layouts[: options.boards]
        return structs.replace(plan, layouts=layouts, boards=len(layouts))
    distinct = len(set(layouts))
    return structs.replace(plan, layouts=layouts, boards=min(options.boards or distinct, distinct))


def in_random_order(plan: Plan) -> Plan:
    """Shuffle a file's boards by the seed for a comparison, and drop any repeats.

    It stops at the first sign of a lead, so a file with one kind of board first would mislead it.
    """
    if plan.layouts is None or plan.kind is not RunKind.COMPARE:
        return plan
    numbers: dict[Layout, int] = {}
    for number, layout in enumerate(plan.layouts):
        numbers.setdefault(layout, number)
    key = plan.seed.encode(errors="replace")
    drawn = sorted(numbers, key=lambda layout: hmac.digest(key, json.encode(layout), "sha256"))
    return structs.replace(plan, order=[numbers[layout] for layout in drawn[: plan.boards]])


def why_not_expected(options: RunOptions) -> str | None:
    """Return why the expected score is not valid for these boards, or None if it is."""
    if options.boards_from:
        return "those of `boards_from` were chosen"
    return "`no_guess` keeps only some" if options.no_guess else None


def _read_score(options: RunOptions) -> Score:
    if options.score not in tuple(Score):
        raise BadOption("`score` is cleared or expected")
    if options.score == Score.EXPECTED and (reason := why_not_expected(options)):
        raise BadOption(
            f'`score="expected"` takes every layout to be equally likely, but {reason}; '
            "drop one of the two"
        )
    return Score(options.score)
