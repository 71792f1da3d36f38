"""Decide whether a run carries on the last one in its folder, or stop and ask."""

from typing import NamedTuple

from arena.game import BadOption, counted, harmless, option
from arena.players import ARENA_CODE, BotKind, BotSpec
from arena.runs.history import SETTINGS, History, is_fully_known
from arena.runs.options import RunOptions
from arena.runs.plan import Entrant, Plan, RunKind
from arena.runs.reproduce import describe_boards

_CHANGES_SHOWN = 5


class Beginning(NamedTuple):
    """A run's seed, and by name the identities of the bots that it resumes, the latest first.

    A bot has several only in a sweep, where each level may have reused the games of another run.
    """

    seed: str
    resumed: dict[str, list[str]]


def begin(plan: Plan, options: RunOptions, history: History) -> Beginning:
    """Return how the run begins. Raises `BadOption` where only the user can say."""
    is_contest = plan.kind is RunKind.CONTEST  # That carries on, whatever else was played between.
    runs = [
        run for run in history.runs if is_contest and run.plan.kind is plan.kind
    ] or history.runs
    if not runs or options.resume is False:
        return Beginning(plan.seed, {})
    last, bots = runs[0], [entrant.bot for entrant in plan.entrants]
    before = history.paired(last.plan)
    if difference := _difference(last.plan, plan, options, before):
        if options.resume:
            raise BadOption(
                f"`resume` cannot carry on the last run in {options.out}, which {difference}. "
                "Give that run's bots and options, or `resume=False` to start a new one."
            )
        return Beginning(plan.seed, {})
    changes = {
        bot.name: history.changes(bot, before[bot.name]) for bot in bots if bot.name in before
    }
    trusted, known = plan.names_of(options.reuse), [bot for bot in bots if bot.name in before]
    if options.resume:
        afresh = plan.names_of(options.afresh)
        kept = [b for b in known if b.name not in afresh and _resumes(b, changes[b.name], trusted)]
        levels = last.plan.levels
        reached = levels.index(str(last.plan.rules.level)) + 1 if levels else 1
        pairings = [history.paired(run.plan) for run in runs[:reached]]
        resumed = {b.name: [p[b.name].identity for p in pairings if b.name in p] for b in kept}
        return Beginning(last.plan.seed, resumed)
    doubtful = [bot.name for bot in known if not is_fully_known(bot) and bot.name not in trusted]
    if doubtful and not last.finished and not any(SETTINGS in one for one in changes.values()):
        raise BadOption(
            f"this run is unfinished in {options.out}. Give `resume=True` to carry it on, which "
            f"counts the saved games of {', '.join(doubtful)}, or `resume=False` to start again."
        )
    # A bot that may have been tuned on the last run's boards must not be judged on them too. A
    # contest has its own rule for that.
    functions = {bot.name for bot in known if bot.kind is BotKind.FUNCTION}
    is_new = not is_contest and (any(changes.values()) or not functions <= trusted)
    return Beginning(plan.seed if is_new else last.plan.seed, {})


def _resumes(bot: BotSpec, changes: list[str], trusted: set[str]) -> bool:
    """Return whether the bot's saved games count. Raises if only the user can say."""
    if not changes or bot.name in trusted:
        return True
    if bot.kind is BotKind.ENTRY or changes == [ARENA_CODE]:
        return False
    more = " and more" if changes[_CHANGES_SHOWN:] else ""
    raise BadOption(
        f"{bot.name} has changed since that run began: "
        f"{harmless(', '.join(changes[:_CHANGES_SHOWN]), 1000)}{more}. If that does not change how "
        f"it plays, as with a log, add {option('reuse', bot.name)}. Otherwise add "
        f"{option('afresh', bot.name)} to play its games again, or start a new run with "
        "`resume=False`."
    )


def _difference(last: Plan, plan: Plan, options: RunOptions, before: dict[str, Entrant]) -> str:
    """Say how `last` differs, unless `plan` is that run with perhaps more bots or boards."""
    if last.kind is not plan.kind:
        return f"was of another kind ({last.kind})"
    if _boards(last) != _boards(plan) or not set(last.levels) <= set(plan.levels):
        return f"played {', '.join(last.levels) or describe_boards(last)}"
    if options.seed is not None and last.seed != plan.seed:
        return f"had {option('seed', last.seed)}"
    if plan.kind is RunKind.CONTEST:  # Its bots come and go, and must not change its boards.
        return ""
    if last.boards > plan.boards:
        return f"had {counted(last.boards, 'board')}"
    gone = [one.bot.name for one in last.entrants if one not in before.values()]
    return f"had the bot {gone[0]}" if gone else ""


def _boards(plan: Plan) -> tuple[object, ...]:
    return None if plan.levels else plan.rules, plan.start, plan.first_click, plan.source
