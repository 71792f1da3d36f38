"""Split the gap between a bot and a reference, on one board, among the bot's decisions.

Follow the bot's game. Wherever it departs from what the reference would do, let the reference
finish a copy of the game from just after that move. If V0 is the reference's own score on the
board, and V1, V2 and so on are the scores of those copies, then decision k costs V(k-1) - V(k).
The last V is the bot's own score, so the costs add up to exactly the gap. This is Kakade and
Langford's performance difference lemma.
"""

from collections import deque
from collections.abc import Callable
from enum import StrEnum, auto
from fractions import Fraction
from itertools import takewhile
from math import isclose
from typing import NamedTuple

from msgspec import Struct, msgpack

from arena.analysis import analyze, quick_proofs
from arena.game import CLOSED, Cell, Status, View
from arena.players import Fault, Player, ask
from arena.runs import Course, Game, LateFault, Score, next_turn
from arena.simulation import Fixture, ScoredSimulation, TimedSimulation

ENDGAME_LAYOUTS = 2000
OPENING_CLOSED = Fraction(5, 6)  # The opening lasts while more than this share of cells is closed.
_QUICK_WORK = 500_000

Rows = tuple[str, ...]


class GamePhase(StrEnum):
    """How far a game has come."""

    OPENING = auto()
    MIDDLE = auto()
    ENDGAME = auto()


class Choice(StrEnum):
    """How a bot's move differs from the reference's."""

    MISSED_PROOF = auto()  # It guessed, where the reference would open a cell that is proven safe.
    RISKIER = auto()
    SAME_RISK = auto()
    SAFER = auto()
    FAULT = auto()  # It had a fault, or resigned.


class Decision(Struct, array_like=True, gc=False):
    """A move that the reference would not have made, and what it cost on this one board."""

    phase: GamePhase
    choice: Choice
    cost: float
    rows: Rows
    cell: Cell | None  # None if the bot stopped here.
    better: Cell | None  # The reference's cell, or None if it would have resigned.


class Reference:
    """A player that can take up a game in any position, and is asked about each only once.

    Copies of one game often meet again, so this saves most of the reference's thinking.
    """

    def __init__(self, player: Player) -> None:
        self.start, self.stop = player.start, player.stop
        self._player = player
        self._answers: dict[Rows, list[Cell]] = {}
        self._in_a_copy = False
        self._shown: View | None = None  # The last view that the player saw of the present game.

    def begin_copy(self) -> None:
        self._in_a_copy, self._shown = True, None

    def move(self, view: View) -> list[Cell]:
        rows = tuple(view.rows)
        if rows in self._answers:
            self._shown = None
        else:
            self._shown = next_turn(view, self._shown) if self._in_a_copy else view
            self._answers[rows] = self._player.move(self._shown)
        return self._answers[rows]


def play_reference(
    play: Callable[[Player, Fixture], Game],
    player: Player,
    fixture: Fixture,
    course: Course,
    score: Score,
) -> Game:
    """Return the reference's own game, with the other bot's decisions or else with a fault.

    This is the `Follower` of a review.
    """
    game = play(reference := Reference(player), fixture)
    if not game.fault:
        simulation = ScoredSimulation if score is Score.EXPECTED else TimedSimulation
        try:
            game.findings = msgpack.encode(split_gap(simulation(fixture), course, reference))
        except Fault as fault:
            game.late_fault = LateFault(fault.outcome, fault.reason, fault.stderr)
    return game


def split_gap(game: TimedSimulation, course: Course, reference: Reference) -> list[Decision]:
    """Play the bot's `course` in the new `game`, and return its decisions.

    Raises `Fault` if the reference has one.
    """
    return _Split(game, reference).follow(course)


class _Step(NamedTuple):
    """Cells that the reference opens. For a guess or a resignation, `rows` is the position."""

    cells: list[Cell]
    rows: Rows | None


class _Proofs:
    """Tells which cells are proven safe in the positions of one board."""

    def __init__(self) -> None:
        self._safe: dict[Rows, set[Cell]] = {}
        self._complete: set[Rows] = set()

    def proven_start(self, view: View, cells: list[Cell]) -> list[Cell]:
        """Return the longest start of `cells` that is proven safe."""
        rows = tuple(view.rows)
        safe = self._safe.setdefault(rows, set())
        if cells[0] not in safe and rows not in self._complete:
            safe.update(quick_proofs(view, cells, _QUICK_WORK))
            if cells[0] not in safe:
                safe.update(analyze(view).safe)
                self._complete.add(rows)
        return list(takewhile(safe.__contains__, cells))


class _Split:
    """The bot's game so far, and the line on which the reference would finish it."""

    def __init__(self, game: TimedSimulation, reference: Reference) -> None:
        self._game = game
        self._reference = reference
        self._proofs = _Proofs()
        self._decisions: list[Decision] = []
        self._line, self._value = self._finish_copy()

    def follow(self, course: Course) -> list[Decision]:
        game = self._game
        for cells in course:
            while cells := _still_to_open(game, cells):
                self._take_next(cells)
        if game.status is Status.PLAYING or self._value != _worth(game):
            self._charge(game.view, None, Choice.FAULT, _worth(game))
        return self._decisions

    def _take_next(self, cells: list[Cell]) -> None:
        """Open the first of `cells` that are no decision, or else one that is."""
        view, cell = self._game.view, cells[0]
        risk = next((step for step in self._line if step.rows), None)
        if proven := self._proofs.proven_start(view, cells):
            # The order does not matter, as long as the reference opens them before its next guess.
            rows = risk and risk.rows
            if agreed := list(takewhile(lambda c: not rows or rows[c[1]][c[0]] != CLOSED, proven)):
                self._game.play(agreed, 0.0)
                return
            choice = Choice.SAFER
        elif risk is None or risk.rows != tuple(view.rows):
            choice = Choice.MISSED_PROOF
        elif risk.cells == [cell]:
            self._game.play([cell], 0.0)
            while self._line.popleft() is not risk:
                pass
            return
        else:
            choice = _by_risk(view, cell, risk.cells)
        self._game.play([cell], 0.0)
        line, value = self._finish_copy()
        self._charge(view, cell, choice, value)
        self._line = line

    def _charge(self, view: View, cell: Cell | None, choice: Choice, value: Fraction) -> None:
        theirs = (one for step in self._line for one in step.cells)
        better = next((one for one in theirs if view.number(one) is None), None)
        cost, self._value = float(self._value - value), value
        self._decisions.append(
            Decision(phase_of(view), choice, cost, tuple(view.rows), cell, better)
        )

    def _finish_copy(self) -> tuple[deque[_Step], Fraction]:
        game, line = self._game.copy(), deque[_Step]()
        self._reference.begin_copy()
        while game.status is Status.PLAYING:
            if not (cells := ask(self._reference, game.view)):
                line.append(_Step([], tuple(game.view.rows)))
                break
            while cells := _still_to_open(game, cells):
                proven = self._proofs.proven_start(game.view, cells)
                line.append(_Step(proven or cells[:1], None if proven else tuple(game.view.rows)))
                game.play(line[-1].cells, 0.0)
        return line, _worth(game)


def _still_to_open(game: TimedSimulation, cells: list[Cell]) -> list[Cell]:
    rows = game.view.rows
    is_on = game.status is Status.PLAYING
    return [(x, y) for x, y in cells if is_on and rows[y][x] == CLOSED]


def _worth(game: TimedSimulation) -> Fraction:
    if isinstance(game, ScoredSimulation):
        return game.score
    return Fraction(game.status is Status.CLEARED)


def choice_of(view: View, cell: Cell | None, better: Cell) -> Choice:
    """Return how opening `cell`, or with None stopping, differs from opening a `better` one."""
    if cell is None:
        return Choice.FAULT
    is_proven = better in (safe := analyze(view).safe) and cell not in safe
    return Choice.MISSED_PROOF if is_proven else _by_risk(view, cell, [better])


def _by_risk(view: View, cell: Cell, theirs: list[Cell]) -> Choice:
    if not theirs:
        return Choice.SAFER  # Any move is safer than resigning.
    analysis = analyze(view)
    risk, other = analysis.probability(cell), analysis.probability(theirs[0])
    if risk is None or other is None or isclose(risk, other, abs_tol=1e-9):
        return Choice.SAME_RISK
    return Choice.RISKIER if risk > other else Choice.SAFER


def phase_of(view: View) -> GamePhase:
    layouts = analyze(view).layouts
    if layouts is not None and layouts <= ENDGAME_LAYOUTS:
        return GamePhase.ENDGAME
    closed = sum(row.count(CLOSED) for row in view.rows)
    return (
        GamePhase.OPENING
        if closed > OPENING_CLOSED * view.width * view.height
        else GamePhase.MIDDLE
    )
