"""Find the positions in which two bots of a run parted ways."""

import heapq
from collections.abc import Callable, Iterator
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, structs

from arena.analysis import analyze
from arena.evaluation import move_cost
from arena.game import Cell, FirstClick, Label, Record, Status, View, counted, percent
from arena.replay import Replay, judge
from arena.reports import Block, Document, Sentence
from arena.reviews.mistakes import MOST_SUSPECTS, Mistake, confirm_mistakes, suspect
from arena.reviews.positions import pair_name, position_sections, save_positions
from arena.runs import (
    Entrant,
    Game,
    Plan,
    Results,
    RunKind,
    Score,
    ShownProgress,
    cells_of,
    read_results,
    saved_rounds,
)
from arena.simulation import Fixture, TimedSimulation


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


class Parting(NamedTuple):
    """The first position of a board in which two bots did not take the same risk."""

    mistake: Mistake  # The new bot's.
    new: Turning
    old: Turning


class Diff(Struct):
    """Where two bots parted ways, of the `boards` that both played."""

    new: str
    old: str
    score: Score
    first_click: FirstClick
    boards: int
    differed: int
    partings: list[Parting]

    def as_json(self) -> dict[str, object]:
        """Return the output of `arena diff --json`."""
        own = "board", "cost", "cost_interval", "position"
        partings = [
            {name: getattr(mistake, name) for name in own}
            | {"new": new, "old": old, "file": mistake.file}
            for mistake, new, old in self.partings
        ]
        return structs.asdict(self) | {"partings": partings}

    def blocks(self, link: Callable[[Parting, Turning], str] = lambda *_: "") -> Iterator[Block]:
        """Yield what a report says of it. `link` gives the address of one side's replay."""
        by_board = {parting.mistake.board: parting for parting in self.partings}

        def sequels(mistake: Mistake) -> list[Block]:
            parting = by_board[mistake.board]
            return [Sentence(f"{side}.", link=link(parting, side)) for side in parting[1:]]

        if self.differed and not self.partings:
            yield Sentence(
                f"Where they first parted, no move of {self.new}'s was confirmed to be worse."
            )
        if any(_is_a_first_cell(parting.mistake) for parting in self.partings):
            yield Sentence(
                "Where they chose different first cells, they played different mines. To compare "
                "their later moves, start both at one cell."
            )
        yield from position_sections([parting.mistake for parting in self.partings], sequels)

    def document(self) -> Document:
        moves = f"different moves on {self.differed:,} of {counted(self.boards, 'board')}"
        return Document(f"{self.new} and {self.old} made {moves}.", list(self.blocks()))


class _Risk(NamedTuple):
    """A step that was not proven safe, or with no cell the end of a game that was not cleared."""

    rows: tuple[str, ...]
    cell: Cell | None


def diff(
    directory: Path, new: str, old: str, *, run: int | None, limit: int, save: Path | None
) -> Diff:
    """Find the `limit` costliest partings, and save them in `save` or beside the results."""
    with read_results(directory, run) as (results, plan):
        entrants = plan.entrant_named(new), plan.entrant_named(old)
        found = find_partings(results, plan, *entrants, limit=limit, note=ShownProgress().note)
    folder = save or directory / "diff" / pair_name(found.new, found.old)
    save_positions((parting.mistake for parting in found.partings), folder)
    return found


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
    pair = structs.replace(plan, entrants=[new, old], kind=RunKind.COMPARE)
    boards = differed = 0
    differing: list[tuple[float, int, int]] = []  # A heap of the boards that `new` lost most on.
    for games in islice(saved_rounds(pair, results), most_boards):
        ours, theirs = games.values()
        boards += 1
        if ours.differs_from(theirs):
            differed += 1
            if (loss := theirs.worth(plan.score) - ours.worth(plan.score)) >= 0:
                is_full = len(differing) == MOST_SUSPECTS
                add = heapq.heappushpop if is_full else heapq.heappush
                add(differing, (loss, -boards, ours.board))
    suspects, turnings = [], {}
    for _, _, board in sorted(differing, reverse=True):
        sides = [_Side(results, pair, entrant, board) for entrant in (new, old)]
        if view := _parting_view(*sides):
            ours_did, theirs_did = turnings[board] = sides[0].turning(view), sides[1].turning(view)
            if theirs_did.cell and theirs_did.cell != ours_did.cell:
                suspects.append(suspect(board, view, ours_did.cell, theirs_did.cell))
    distinct = list({(one.position, one.cell): one for one in suspects[::-1]}.values())[::-1]
    mistakes = confirm_mistakes([distinct], limit, plan, note)
    # Different first cells are listed whatever they cost, since no later move can be compared.
    first_cell = next(filter(_is_a_first_cell, distinct), None)
    if first_cell and not any(map(_is_a_first_cell, mistakes)):
        view, cell = first_cell.view(plan.first_click.value), first_cell.cell
        found = move_cost(view, cell, against=first_cell.better, note=note)
        mistakes = [*mistakes, first_cell.costing(found) if found else first_cell][:limit]
    return Diff(
        new=new.bot.name,
        old=old.bot.name,
        score=plan.score,
        first_click=plan.first_click,
        boards=boards,
        differed=differed,
        partings=[Parting(one, *turnings[one.board]) for one in mistakes],
    )


def through_parting(parting: Parting, own: Record, other: Record) -> tuple[Record, int]:
    """Return one side's game so that it passes through the parting, and how many cells lead there.

    The two may have opened their safe cells in different orders. If only the `other` game has that
    very position, its moves up to there take the place of this side's.
    """
    wanted = tuple(parting.mistake.view().rows)
    for record in own, other:
        views = enumerate(Replay(record, record.players[0]).views())
        if (made := next((n for n, view in views if tuple(view.rows) == wanted), None)) is not None:
            break
    assert made is not None
    if record is own:
        return own, made
    fixture = Fixture(own.race, own.rules, b"", own.start, tuple(own.mines), own.first_click)
    game = TimedSimulation(fixture)
    for cell in [*cells_of(other)[:made], *cells_of(own)]:
        if game.status is Status.PLAYING and game.view.number(cell) is None:
            game.play([cell], 0.0)
    if game.status is Status.PLAYING:
        game.play([], 0.0)
    return game.record_as(own.players[0]), made


def _is_a_first_cell(mistake: Mistake) -> bool:
    view = mistake.view()
    return len(view.closed()) == view.width * view.height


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
