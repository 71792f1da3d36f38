"""Small bots that each differ from `exact` in one known way."""

import random

from arena import View, analyze, explain
from arena_bots import exact
from arena_bots.opening import first_cell


def phase_of(view):
    if analyze(view).layouts <= 2000:
        return "endgame"
    return "opening" if len(view.closed()) > view.width * view.height * 5 / 6 else "middle"


def flipped(view):
    """`exact` as it plays in a mirror, so it breaks ties the other way."""
    mirror = View([row[::-1] for row in view.rows], view.mines, first_click=view.first_click)
    cells = exact.move(mirror)
    return [(view.width - 1 - x, y) for x, y in (cells if isinstance(cells, list) else [cells])]


def planted(phase):
    """`flipped`, but in that phase it guesses the riskiest cell that is not over 50%."""

    def move(view):
        analysis = analyze(view)
        if analysis.safe or phase_of(view) != phase:
            return flipped(view)
        guesses = analysis.guesses()
        return max(guesses, key=lambda guess: guess[1] * (guess[1] <= 0.5))[0]

    return move


def greedy(view):
    """It opens a safe cell and two guesses in one move."""
    analysis = analyze(view)
    return first_cell(view) or [
        *analysis.safe[:1],
        *(cell for cell, _ in list(analysis.guesses())[:2]),
    ]


def quitter(view):
    return [] if view.turn == 3 else exact.move(view)


def fragile(view):
    return 1 / 0 if view.turn == 2 + view.seed % 4 else exact.move(view)


def dice(view):
    return random.Random(view.seed + view.turn).choice(view.closed())


class Forgetful:
    """`exact`, but it knows the board only from the cells that it is told have opened."""

    def move(self, view):
        if view.turn == 1:
            self.rows = [["H"] * view.width for _ in view.rows]
        for x, y, number in view.opened:
            self.rows[y][x] = str(number)
        known = ["".join(row) for row in self.rows]
        assert known == list(view.rows)
        return greedy(view) if view.seed % 2 else exact.move(view)


def one_number(view):
    """`exact`, but it guesses wherever a proof needs more than one number."""
    proof = explain(view)
    if proof is None:
        return exact.move(view)
    if proof.grade == "single":
        return proof.cell
    return next((cell for cell, risk in analyze(view).guesses() if risk), proof.cell)
