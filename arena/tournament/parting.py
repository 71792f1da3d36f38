"""Find the positions in which two bots of a run parted ways."""

import heapq
import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, structs

from arena.analysis import analyze
from arena.formats import format_position
from arena.game import BadInput, Cell, Label, View, percent
from arena.replay import Replay, judge
from arena.storage import write_text
from arena.tournament.game import Game
from arena.tournament.plan import Entrant, Plan, Score
from arena.tournament.results import Results, read_results
from arena.tournament.schedule import rounds


class Choice(Struct):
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
    cost: float  # The old bot's score on the board, less the new one's.
    position: str  # The text of a `.mine` file.
    new: Choice
    old: Choice
    file: str | None = None


class Diff(Struct):
    """Its JSON form is the output of `arena diff --json`."""

    new: str
    old: str
    score: Score
    boards: int
    differed: int
    partings: list[Parting]


class _Risk(NamedTuple):
    """A step that was not proven safe, or with no cell the end of a game that was not cleared."""

    rows: tuple[str, ...]
    cell: Cell | None


def diff(
    directory: Path, new: str, old: str, *, run: int | None, limit: int, save: Path | None
) -> Diff:
    """The `limit` costliest partings, each saved as a position in `save` or beside the results."""
    with read_results(directory, run) as (results, plan):
        entrants = plan.entrant_named(new), plan.entrant_named(old)
        found = find_partings(results, plan, *entrants, limit=limit)
    pair = re.sub(r"[^\w.-]+", "_", f"{found.new}-vs-{found.old}").lstrip(".")
    for parting in found.partings:
        # The hash keeps a position from replacing that of another seed's board with its number.
        digest = sha256(parting.position.encode()).hexdigest()[:6]
        path = (save or directory / "diff" / pair) / f"board-{parting.board}-{digest}.mine"
        try:
            write_text(path, f"{parting.position}\nNew: {parting.new}\nOld: {parting.old}\n")
        except BadInput as error:
            raise BadInput(f"{error}; choose another folder with --save") from None
        parting.file = str(path)
    return found


def find_partings(
    results: Results,
    plan: Plan,
    new: Entrant,
    old: Entrant,
    *,
    limit: int,
    most_boards: int | None = None,
) -> Diff:
    """Boards on which the bots opened safe cells in another order, and no more, have none."""
    # As a comparison of just these two, so that every board that both have played is looked at.
    pair = structs.replace(plan, entrants=[new, old], margin=0.0)
    boards, differing = 0, []
    for ours, theirs in islice(rounds(pair, results, None), most_boards):
        boards += 1
        if ours.differs_from(theirs) and not (ours.retired or theirs.retired):
            gain = ours.worth(plan.score) - theirs.worth(plan.score)
            differing.append((gain, boards, ours.board))
    heapq.heapify(differing)
    differed = len(differing)
    partings: list[Parting] = []
    while differing and len(partings) < limit:
        _, _, board = heapq.heappop(differing)
        sides = [_Side(results, pair, entrant, board) for entrant in (new, old)]
        if view := _parting_view(*sides):
            ours_did, theirs_did = (side.choice(view) for side in sides)
            cost = theirs_did.score - ours_did.score
            partings.append(Parting(board, cost, format_position(view), ours_did, theirs_did))
    return Diff(
        new=new.bot.name,
        old=old.bot.name,
        score=plan.score,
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

    def choice(self, view: View) -> Choice:
        """The first cell that this bot opened of those that are closed in `view`."""
        steps = self.replay.steps
        first = next((n for n, step in enumerate(steps) if view.number(step.cell) is None), None)
        stopped = Choice(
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
    """Of the first two risks that are not the same, the position with fewer cells open."""
    for ours, theirs in zip_longest(one.risks(), other.risks()):
        if ours != theirs:
            views = [
                View(risk.rows, side.replay.record.rules.mines)
                for side, risk in ((one, ours), (other, theirs))
                if risk
            ]
            return max(views, key=lambda view: len(view.closed()))
    return None
