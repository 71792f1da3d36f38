"""Say how a game ended, and which move decided it."""

from collections.abc import Sequence

from arena.game import GameVerdict, Label, Step, counted

_ENDINGS = {
    "cleared": "cleared the board",
    "exploded": "hit a mine",
    "unfinished": "did not finish",
    "timeout": "ran out of time",
    "illegal": "made an illegal move",
}


def ending(outcome: str) -> str:
    """Return a game's outcome as the words that follow the player's name."""
    return _ENDINGS.get(outcome, outcome)


def verdict_of(outcome: str, steps: Sequence[Step]) -> GameVerdict:
    if steps and steps[-1].exploded:
        last = steps[-1]
        words = str(last).replace(", and hit a mine", "")
        by = "in a position" if last.label is Label.UNKNOWN else "by a"
        return GameVerdict(f"Lost at move {len(steps)}, {by} {words}.", len(steps) - 1)
    if outcome != "cleared":
        words = f"{ending(outcome).capitalize()} after {counted(len(steps), 'move')}."
        return GameVerdict(words, len(steps))
    risks = [made for made, step in enumerate(steps) if step.label is not Label.PROVEN_SAFE]
    if not risks:
        return GameVerdict("Cleared with no guess.", None)
    if costly := [made for made in risks if (steps[made].cost_interval or [0])[0]]:
        which, made = "costliest", max(costly, key=lambda made: steps[made].cost or 0)
    else:
        which, made = "riskiest", max(risks, key=lambda made: steps[made].risk or 0)
    if len(risks) == 1:
        return GameVerdict(f"Cleared with one guess, at move {made + 1}: {steps[made]}.", made)
    words = f"Cleared with {len(risks):,} guesses. The {which} was move {made + 1}: {steps[made]}."
    return GameVerdict(words, made)
