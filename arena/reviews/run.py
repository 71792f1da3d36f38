"""Review a bot: play it and its reference, add up the costs, and confirm the worst moves."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec import structs

from arena.game import BadOption, Unavailable
from arena.players import Bot
from arena.reports import Redactor, as_page, public_plan, remarks, write_report
from arena.reviews.accounts import Accounts, Kind
from arena.reviews.mistakes import Mistake, confirm_mistakes
from arena.reviews.positions import pair_name, save_positions
from arena.reviews.reference_queue import review_queues
from arena.reviews.summary import Review
from arena.runs import (
    Memory,
    Plan,
    RunKind,
    RunOptions,
    describe_boards,
    open_session,
    plan_boards,
    read_options,
    why_not_expected,
)
from arena.storage import check_writable


def review(
    bot: Bot,
    against: Bot = "lookahead",
    *,
    limit: int = 10,
    save: Path | str | None = None,
    **options: Any,
) -> Review:
    """Find what each kind of decision costs `bot` against a reference, and its worst moves.

    Up to `limit` of those are listed, and are saved as `.mine` files in `save` or else in `out`.
    The bots, the other options and the errors are those of `run_tournament`, but the score is the
    expected one wherever that is valid. It also raises `arena.Unavailable` for a reference that has
    a fault, or that does not repeat its moves.
    """
    score = options.pop("score", None)
    read = read_options(options, RunOptions)
    read = structs.replace(
        read, score=score or ("cleared" if why_not_expected(read) else "expected")
    )
    if not isinstance(limit, int) or limit < 0:
        raise BadOption("`limit` is a whole number, from 0")
    if save:
        check_writable(Path(save, "position.mine"))
    plan = plan_boards(read, RunKind.REVIEW)
    with open_session([bot, against], read, plan, needs_results=True) as session:
        (accounts,) = session.play([plan], _accounts, review_queues)
        report = _report(accounts, limit, session.progress.note)
        beside = read.out and read.out / "review" / pair_name(report.bot, report.against)
        if folder := save or beside:
            save_positions(report.positions, Path(folder))
        write_report(read, plan.kind, report.document(), lambda: _site(report, accounts))
    return report


def _accounts(plan: Plan) -> Accounts:
    reference = plan.entrants[1]
    if reference.memory in (Memory.FOUND, Memory.UNREPEATABLE):
        remedy = "keep nothing from one game to the next, and seed its choices with view.seed"
        raise Unavailable(
            f"the reference {reference.bot.name} does not repeat its own moves, so no move can be "
            f"held against it; make it {remedy}, or choose another"
        )
    return Accounts(plan)


def _report(accounts: Accounts, limit: int, note: Callable[[str], None]) -> Review:
    plan, choices = accounts.plan, accounts.kinds()
    kinds = accounts.kinds(by_phase=True)
    first = _leading(choices, kinds)
    positions: list[Mistake] = []
    if limit and kinds:
        note("Checking which of the costliest moves were real mistakes.")
    for some in first, [kind for kind in kinds if kind not in first]:
        groups = list(map(accounts.suspects, some))
        positions += confirm_mistakes(groups, limit - len(positions), plan, note)
    return Review(
        bot=plan.entrants[0].bot.name,
        against=plan.entrants[1].bot.name,
        level=describe_boards(plan),
        seed=plan.seed,
        boards=accounts.boards,
        score=plan.score,
        gap=accounts.gap,
        interval=accounts.interval,
        choices=choices,
        kinds=kinds,
        grades=accounts.kinds(by_grade=True),
        positions=positions,
        limit=limit,
        remarks=list(remarks(accounts.standings[bot] for bot in accounts.ranking())),
        first_faults=list(accounts.first_faults.values()),
    )


def _leading(choices: list[Kind], kinds: list[Kind]) -> list[Kind]:
    """Return the kinds whose positions come first.

    Those are the real ones, and the costliest phase of each choice that is real or the costliest.
    """
    wanted = {one.choice for one in choices if one.is_real or one is choices[0]}
    costliest = {kind.choice: kind for kind in reversed(kinds) if kind.choice in wanted}
    return [kind for kind in kinds if kind.is_real or kind in costliest.values()]


def _site(report: Review, accounts: Accounts) -> dict[str, str]:
    """Return a page that stands alone. It may be published, so it holds no seed and no path."""
    plan, redactor = public_plan(accounts.plan), Redactor(accounts.plan)
    names = [entrant.bot.name for entrant in plan.entrants]
    standings = [replace(one, bot=names[bot]) for bot, one in enumerate(accounts.standings)]
    faults = accounts.first_faults.items()
    public = structs.replace(
        report,
        bot=names[0],
        against=names[1],
        level=describe_boards(plan),
        seed="",
        remarks=list(remarks(standings)),
        first_faults=[structs.replace(redactor.fault(one), bot=names[bot]) for bot, one in faults],
    )
    return {"index.html": as_page(public.document())}
