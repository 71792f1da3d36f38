"""Put a comparison's verdict into one sentence."""

from arena.game import counted
from arena.tournament.statistics.sequential import Difference, Verdict
from arena.tournament.summary import BotStanding


def verdict_sentence(verdict: Verdict, bots: list[BotStanding], difference: Difference) -> str:
    (new, old), margin = bots, difference.margin
    other = old.bot
    by = "1 point" if margin == 0.01 else f"{100 * margin:g} points"
    if new.retired_at is not None:
        claim = "was stopped for faults"
    elif new.faults == new.played > 0:
        claim = "had a fault in every game"
    elif verdict is Verdict.UNDECIDED and old.is_broken:
        claim = f"cannot be judged, since {other} had too many faults"
    elif verdict is Verdict.FAIL:
        claim = f"is more than {by} worse than {other}" if margin else f"is worse than {other}"
    else:
        goal = f"no more than {by} worse than {other}" if margin else f"better than {other}"
        claim = f"is {goal}" if verdict is Verdict.PASS else f"may or may not be {goal}"
    low, high = difference.interval()
    return (
        f"{verdict.upper()}: {new.bot} {claim}; "
        f"the difference is {100 * difference.mean:+.2f} points "
        f"(95% interval {100 * low:+.2f} to {100 * high:+.2f}) "
        f"after {counted(difference.boards, 'board')}."
    )
