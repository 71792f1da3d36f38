"""Decide, board by board, whether a comparison's new bot is better than its old one."""

from collections.abc import Callable, Iterable
from itertools import islice

from msgspec import structs

from arena.game import counted
from arena.reports import Axis, ChartPoint, LineChart, Panel
from arena.runs import STOP_AFTER, Plan, Results, Round, RunKind, saved_rounds
from arena.stats import Difference, Verdict
from arena.tournament.summary import Comparison
from arena.tournament.tally import LESSONS, Tally

_POINTS = 60  # On the chart of the lead.


class ComparisonTally(Tally):
    """The tally of a comparison. Its plan's `details` have the `margin` of `no_worse_than`."""

    def __init__(self, plan: Plan, lessons: int = LESSONS) -> None:
        super().__init__(plan, lessons)
        self.lead = Difference(plan.details["margin"])
        self._differed = 0

    def add(self, games: Round) -> None:
        super().add(games)
        new, old = games.values()
        self.lead.add(new.worth(self.plan.score) - old.worth(self.plan.score))
        self._differed += new.differs_from(old)
        # A lead over a broken baseline is final too, once that has had its chance to work.
        is_hollow = self.lead.verdict is Verdict.PASS and self.standings[1].is_broken
        is_final = is_hollow and self.boards >= STOP_AFTER
        self.is_decided = is_final or self.verdict is not Verdict.UNDECIDED

    @property
    def verdict(self) -> Verdict:
        """The verdict so far.

        A bot that was stopped fails, since two broken bots would otherwise look no worse than each
        other. Nothing passes that has had only faults, or against a baseline that mostly has.
        """
        (new, old), verdict = self.standings, self.lead.verdict
        if new.retired_at is not None or new.faults == self.plan.boards:
            return Verdict.FAIL
        is_hollow = new.faults == new.played or old.is_broken
        return Verdict.UNDECIDED if verdict is Verdict.PASS and is_hollow else verdict

    def estimate(self) -> str:
        if not self.boards:
            return ""
        low, high = self.lead.interval(precision=1e-4)
        return f"lead {100 * self.lead.mean:+.1f} points, {100 * low:+.1f} to {100 * high:+.1f}"

    def summary(self) -> Comparison:
        layouts = self.plan.layouts if self.plan.layouts and self.plan.order else []
        return Comparison(
            # Tests that assume a fixed sample do not hold for one that stopped when it looked good.
            **structs.asdict(structs.replace(super().summary(), pairs=[])),
            new=self.standings[0].bot,
            old=self.standings[1].bot,
            verdict=self.verdict,
            difference=self.lead.mean,
            interval=self.lead.interval(),
            margin=self.lead.margin,
            sentence=self._sentence(),
            differed=self._differed,
            repeats=len(layouts) - len(set(layouts)),
        )

    def chart(self, rounds: Iterable[Round]) -> LineChart:
        """Return the lead as its interval narrowed over `rounds`, which are this tally's boards."""
        again, points = ComparisonTally(self.plan, lessons=0), []
        charted = {1 + (self.boards - 1) * step // _POINTS for step in range(_POINTS + 1)}
        for games in islice(rounds, self.boards):
            again.add(games)
            if again.boards in charted:
                interval = again.lead.interval(precision=1e-5)
                points.append(ChartPoint(again.boards, again.lead.mean, *interval))
        (*_, low, high), goal, name = points[-1], -self.lead.margin, self.standings[0].bot
        axis = Axis(max(min(low, goal) - high + low, -1), min(max(high, goal) + high - low, 1))
        ticks = {0: "0", float(self.boards): f"{self.boards:,}"}
        panel = Panel("Boards", Axis(0, self.boards), ticks, {name: points})
        note = "The band is the lead's 95% interval. Play stops when it leaves the dashed line."
        return LineChart("Lead (points)", axis, [panel], [note], goal)

    def _sentence(self) -> str:
        (new, old), verdict, margin = self.standings, self.verdict, self.lead.margin
        by = "1 point" if margin == 0.01 else f"{100 * margin:g} points"
        if new.retired_at is not None:
            claim = "was stopped for faults"
        elif new.faults == new.played > 0:
            claim = "had a fault in every game"
        elif verdict is Verdict.FAIL:
            claim = (
                f"is more than {by} worse than {old.bot}" if margin else f"is worse than {old.bot}"
            )
        elif old.is_broken:
            claim = f"cannot be judged, since {old.bot} had too many faults"
        else:
            goal = f"no more than {by} worse than {old.bot}" if margin else f"better than {old.bot}"
            claim = f"is {goal}" if verdict is Verdict.PASS else f"may or may not be {goal}"
        low, high = self.lead.interval()
        return (
            f"{verdict.upper()}: {new.bot} {claim}; "
            f"the difference is {100 * self.lead.mean:+.2f} points "
            f"(95% interval {100 * low:+.2f} to {100 * high:+.2f}) "
            f"after {counted(self.boards, 'board')}."
        )


def saved_tally(
    results: Results, plan: Plan, *listeners: Callable[[Round], object], lessons: int = LESSONS
) -> Tally:
    """Count a saved run again, as far as it came, and pass each board on to `listeners`."""
    tally = (ComparisonTally if plan.kind is RunKind.COMPARE else Tally)(plan, lessons)
    tally.count(saved_rounds(plan, results), *listeners)
    return tally
