"""Find the positions in which two bots of a run parted ways."""

import heapq
from collections.abc import Callable, Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from msgspec import Struct, structs

from arena.analysis import analyze
from arena.formats import format_position
from arena.game import Cell, FirstClick, Label, View, percent
from arena.replay import Replay, judge
from arena.tournament.game import Game
from arena.tournament.mistakes import MOST_SUSPECTS, Suspect, confirm_mistakes, cost_in_points
from arena.tournament.plan import Entrant, Plan, Score
from arena.tournament.results import Results
from arena.tournament.schedule import rounds


class Turning(Struct):
    """What one bot did where they parted, and what followed. With no `cell`, it stopped there."""

    bot: str
    cell: Cell | None
    risk: float | None
    label: Label | None
    move: int  # Its number in a replay.
    outcome: str
    later_guesses: int
    score: float

    def __str__(self) -> str:
        if self.cell is None:
            return f"{self.bot} made no move: {self.outcome}"
        risk = "at an unknown risk" if self.risk is None else f"at {percent(self.risk)}"
        if self.label is Label.PROVEN_SAFE:
            risk = "(proven safe)"
        elif self.label is Label.NEEDLESS_RISK:
            risk += " (a needless risk)"
        story = f"{self.bot} opened {self.cell[0]},{self.cell[1]} {risk}"
        if self.later_guesses == 1:
            story += ", guessed once more"
        elif self.later_guesses:
            story += f", guessed {self.later_guesses} more times"
        return f"{story}, and {self.outcome}"


class Parting(Struct):
    """The first position of a board in which two bots did not take the same risk."""

    board: int
    cost: float  # How much less often the new bot's move clears the board than the old one's.
    cost_interval: tuple[float, float]
    position: str  # The text of a `.mine` file.
    new: Turning
    old: Turning
    file: str | None = None

    @property
    def verdict(self) -> str:
        return f"{self.new.bot}'s move cost {cost_in_points(self.cost, self.cost_interval)}"


class Diff(Struct):
    """Its JSON form is the output of `arena diff --json`."""

    new: str
    old: str
    score: Score
    first_click: FirstClick
    boards: int
    differed: int
    partings: list[Parting]


class _Risk(NamedTuple):
    """A step that was not proven safe, or with no cell the end of a game that was not cleared."""

    rows: tuple[str, ...]
    cell: Cell | None


def find_partings(
    results: Results,
    plan: Plan,
    new: Entrant,
    old: Entrant,
    *,
    limit: int,
    note: Callable[[str], None],
    most_boards: int | None = None,
) -> Diff:
    """Return the partings in which the move of `new` is confirmed to be worse, the costliest first.

    Boards that differ only in the order of safe moves have none.
    """
    # As a comparison of just these two, so that every board that both have played is looked at.
    pair = structs.replace(plan, entrants=[new, old], margin=0.0, review=False, sweep=[])
    boards = differed = 0
    differing: list[tuple[float, int, int]] = []  # A heap of the boards that `new` lost most on.
    for games in islice(rounds(pair, results, None), most_boards):
        ours, theirs = games.values()
        boards += 1
        if ours.differs_from(theirs):
            differed += 1
            if (loss := theirs.worth(plan.score) - ours.worth(plan.score)) >= 0:
                is_full = len(differing) == MOST_SUSPECTS
                add = heapq.heappushpop if is_full else heapq.heappush
                add(differing, (loss, -boards, ours.board))
    suspects, choices = {}, {}
    for _, _, board in sorted(differing, reverse=True):
        sides = [_Side(results, pair, entrant, board) for entrant in (new, old)]
        if view := _parting_view(*sides):
            ours_did, theirs_did = choices[board] = sides[0].turning(view), sides[1].turning(view)
            if theirs_did.cell and theirs_did.cell != ours_did.cell:
                suspects[board] = Suspect(view, ours_did.cell, theirs_did.cell)
    partings = [
        Parting(board, cost, interval, format_position(suspects[board].view), *choices[board])
        for board, (cost, interval) in confirm_mistakes(suspects, limit, note).items()
    ]
    return Diff(
        new=new.bot.name,
        old=old.bot.name,
        score=plan.score,
        first_click=plan.first_click,
        boards=boards,
        differed=differed,
        partings=partings,
    )


class _Side:
    """One bot's saved game on a board."""

    def __init__(self, results: Results, plan: Plan, entrant: Entrant, board: int) -> None:
        game, record = results.game(plan, entrant, board), results.record(plan, entrant, board)
        assert game
        assert record
        self.replay = Replay(record, record.players[0])
        self._game: Game = game
        self._name = entrant.bot.name
        self._score = plan.score

    def risks(self) -> Iterator[_Risk]:
        replay = self.replay
        for number, step in enumerate(replay.steps):
            # A bot's own first cell is safe, but decides where the mines are laid.
            chose_start = number == 0 and not replay.record.rules.safe_start
            if chose_start or step.label is not Label.PROVEN_SAFE:
                yield _Risk(tuple(replay.view(number).rows), step.cell)
        if self._game.outcome not in ("cleared", "exploded"):
            yield _Risk(tuple(replay.view(len(replay.steps)).rows), None)

    def turning(self, view: View) -> Turning:
        """Return the first cell that this bot opened of those that are closed in `view`."""
        steps = self.replay.steps
        first = next((n for n, step in enumerate(steps) if view.number(step.cell) is None), None)
        stopped = Turning(
            bot=self._name,
            cell=None,
            risk=None,
            label=None,
            move=len(steps) + 1,
            outcome=self._game.outcome,
            later_guesses=0,
            score=self._game.worth(self._score),
        )
        if first is None:
            return stopped
        cell = steps[first].cell
        label, risk, _ = judge(analyze(view), cell)
        if first == 0 and not self.replay.record.rules.safe_start:
            label, risk = Label.PROVEN_SAFE, 0.0
        later = sum(step.label is not Label.PROVEN_SAFE for step in steps[first + 1 :])
        return structs.replace(
            stopped, cell=cell, risk=risk, label=label, move=first + 1, later_guesses=later
        )


def _parting_view(one: _Side, other: _Side) -> View | None:
    """Find the first risks that differ, and return whichever position has fewer cells open."""
    for ours, theirs in zip_longest(one.risks(), other.risks()):
        if ours != theirs:
            views = [
                View(
                    risk.rows,
                    (record := side.replay.record).rules.mines,
                    first_click=record.first_click,
                )
                for side, risk in ((one, ours), (other, theirs))
                if risk
            ]
            return max(views, key=lambda view: len(view.closed()))
    return None
