"""Add up a bot's decisions by kind, board by board and in constant memory."""

import heapq
from collections import defaultdict
from dataclasses import dataclass, field, replace

from msgspec import msgpack

from arena.game import Cell, ProofGrade, View
from arena.proofs import explain, missed_proof
from arena.reviews.decisions import Choice, Decision, GamePhase, Rows
from arena.reviews.mistakes import MOST_SUSPECTS, Mistake, suspect
from arena.runs import Plan, Round, RunTotals
from arena.stats import ALPHA, difference_interval, holm, paired

_DECISIONS = msgpack.Decoder(list[Decision])
_Key = tuple[Choice, GamePhase | None, ProofGrade | None]  # None stands for all of them.


@dataclass(slots=True)
class Kind:
    """One kind of decision, and what it costs the bot on an average board."""

    phase: GamePhase | None  # None for a choice in all its phases together.
    choice: Choice
    decisions: int
    cost: float  # Below zero, the bot gains by it.
    interval: tuple[float, float]
    significant: bool  # Whether it is beyond noise, allowing for the number of kinds.
    grade: ProofGrade | None = None  # Only where missed proofs are split by their grade.

    @property
    def is_real(self) -> bool:
        return self.significant and self.cost > 0


@dataclass
class _Account:
    """Some decisions: their number, the sums of each board's cost and its square, and the worst."""

    decisions: int = 0
    total: float = 0.0
    squares: float = 0.0
    worst: list[tuple[float, int, Decision]] = field(default_factory=list)  # A heap.

    def add(self, board: int, decisions: list[Decision]) -> None:
        cost = sum(decision.cost for decision in decisions)
        self.decisions += len(decisions)
        self.total += cost
        self.squares += cost**2
        if suspects := [one for one in decisions if one.better and one.cost >= 0]:
            worst = max(suspects, key=lambda decision: decision.cost)
            add = heapq.heappushpop if len(self.worst) == MOST_SUSPECTS else heapq.heappush
            add(self.worst, (worst.cost, -board, worst))


class Accounts(RunTotals):
    """What each kind of decision has cost so far, and the decisions that look the worst."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._all = _Account()
        self._accounts: dict[_Key, _Account] = defaultdict(_Account)

    def add(self, games: Round) -> None:
        """Count one board: the bot's game, and the reference's, which holds the decisions."""
        super().add(games)
        board, decisions = games[1].board, _DECISIONS.decode(games[1].findings or b"")
        self._all.add(board, decisions)
        by_kind: dict[_Key, list[Decision]] = defaultdict(list)
        for one in decisions:
            by_kind[one.choice, one.phase, None].append(one)
            by_kind[one.choice, None, None].append(one)
            is_missed = one.choice is Choice.MISSED_PROOF
            if is_missed and (proof := missed_proof(self._view(board, one), one.cell)):
                by_kind[one.choice, None, proof.grade].append(one)
        for key, some in by_kind.items():
            self._accounts[key].add(board, some)

    @property
    def gap(self) -> float:
        return self._all.total / self.boards

    @property
    def interval(self) -> tuple[float, float]:
        return difference_interval(self._all.total, self._all.squares, self.boards)

    def estimate(self) -> str:
        if not self.boards:
            return ""
        low, high = self.interval
        return f"gap {100 * self.gap:+.1f} points, {100 * low:+.1f} to {100 * high:+.1f}"

    def kinds(self, *, by_phase: bool = False, by_grade: bool = False) -> list[Kind]:
        """Return every choice that has come up, or each of its parts, the costliest first."""
        accounts = {
            key: one
            for key, one in self._accounts.items()
            if (bool(key[1]), bool(key[2])) == (by_phase, by_grade)
        }
        p_values = holm([paired(one.total, one.squares) for one in accounts.values()])
        kinds = [
            Kind(
                phase,
                choice,
                decisions=one.decisions,
                cost=one.total / self.boards,
                interval=difference_interval(one.total, one.squares, self.boards),
                significant=p < ALPHA,
                grade=grade,
            )
            for ((choice, phase, grade), one), p in zip(accounts.items(), p_values, strict=True)
        ]
        return sorted(kinds, key=lambda kind: -kind.cost)

    def suspects(self, kind: Kind) -> list[Mistake]:
        """Return the decisions of that kind that cost the most. That may have been only luck."""
        worst = self._accounts[kind.choice, kind.phase, kind.grade].worst
        distinct: dict[tuple[Rows, Cell | None], Mistake] = {}
        for _, negated, one in sorted(worst, key=lambda item: item[:2], reverse=True):
            assert one.better
            view, better = self._view(-negated, one), one.better
            if one.choice is Choice.MISSED_PROOF and (easiest := explain(view)):
                better = easiest.cell  # It is as good as the reference's safe cell.
            found = suspect(-negated, view, one.cell, better)
            distinct.setdefault((one.rows, one.cell), replace(found, choice=one.choice))
        return list(distinct.values())

    def _view(self, board: int, decision: Decision) -> View:
        return View(decision.rows, self.plan.fixture(board).rules.mines)
