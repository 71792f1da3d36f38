"""The words of a review, the same in a terminal, a notebook, Markdown and a web page."""

from arena.game import counted, harmless
from arena.reviewing.summary import Kind, Mistake, Review
from arena.tournament import Choice, GamePhase, cost_in_points

KEY = (
    "Costs are points of clear rate on an average board, and add up to the gap. "
    "Whether a kind is within noise allows for how many kinds there are."
)

_WHEN = {
    GamePhase.OPENING: "in the opening",
    GamePhase.MIDDLE: "in the middle game",
    GamePhase.ENDGAME: "in an endgame",
}
# What the bot did, and what to call that once it is known to cost points.
_WHAT = {
    Choice.MISSED_PROOF: ("guessed while a cell was provably safe",) * 2,
    Choice.RISKIER: ("took a higher risk", "took too high a risk"),
    Choice.SAME_RISK: ("broke a tie differently", "broke a tie badly"),
    Choice.SAFER: ("took a safer cell", "took a safer cell that was worth less"),
    Choice.FAULT: ("had a fault or resigned",) * 2,
}


def title(review: Review) -> str:
    boards = f"{counted(review.boards, 'board')} of {review.level}, seed {review.seed}"
    return harmless(f"{review.bot} against {review.against}: {boards}")


def gap(review: Review) -> str:
    low, high = review.interval
    if not review.kinds:
        return f"{review.bot} made the same decisions as {review.against} on every board."
    if review.gap < 0:
        size = f"{-100 * review.gap:.1f} points more"
        low, high = -high, -low
    else:
        size = f"{100 * review.gap:.1f} points less"
    noise = ", which is within noise" if low <= 0 else ""
    return (
        f"{review.bot} clears {size} than {review.against} "
        f"(95% interval {100 * low:.1f} to {100 * high:.1f}){noise}."
    )


def kind(one: Kind) -> str:
    return f"{_WHAT[one.choice][one.significant and one.cost > 0]} {_WHEN[one.phase]}"


def verdict(one: Kind) -> str:
    if not one.significant:
        return "within noise"
    return "real" if one.cost > 0 else "the bot gains"


def kinds(review: Review) -> list[list[str]]:
    """Return the table of kinds, with its header as the first row."""
    rows = [["The bot", "Times", "Cost", "95% interval", "Verdict"]]
    for one in review.kinds:
        low, high = (f"{100 * end:.2f}" for end in one.interval)
        cells = f"{one.decisions:,}", f"{100 * one.cost:.2f}", f"{low} to {high}"
        rows.append([kind(one), *cells, verdict(one)])
    return rows


def positions_heading(review: Review) -> str:
    if review.positions:
        return "Positions to look at, each confirmed on layouts of its own"
    if not review.limit:
        return "Single moves were not checked."
    return f"No single move of {review.bot}'s was confirmed to be a mistake."


def mistake(review: Review, one: Mistake) -> str:
    what = f"{_WHAT[one.choice][True]} {_WHEN[one.phase]}"
    opened = "It opened {},{}, and".format(*one.cell) if one.cell else "There"
    return (
        f"Board {one.board} cost {cost_in_points(one.cost, one.cost_interval)}: {what}. "
        f"{opened} {review.against} opens {one.better[0]},{one.better[1]}."
    )
