"""What every kind of report says of its boards, its bots and their faults."""

from collections.abc import Iterable, Iterator

from arena.game import Proof, counted, excerpt
from arena.reports.document import Block, Card, Output, Sentence, ShellCommand, Tone
from arena.runs import LATE, BotStanding, FirstFault, Memory

_UNCHECKED = "so it could not be checked for memory from game to game, which would skew its score"
_MEMORY = {
    Memory.FOUND: (
        "carries memory from game to game, so its plain games are scored: under the expected "
        "score it would never see a loss"
    ),
    Memory.UNREPEATABLE: f"does not repeat its own moves, {_UNCHECKED}",
    Memory.UNTESTED: f"had too few losses or too many faults in the first boards, {_UNCHECKED}",
}


def boards_played(boards: int, level: str) -> str:
    return f"{counted(boards, 'board')} of {level}"


def remarks(standings: Iterable[BotStanding]) -> Iterator[str]:
    """Yield what should be known of each bot in order to read its figures rightly."""
    for row in standings:
        if row.commit:
            yield f"{row.bot} is the commit {row.commit[:12]}."
        if row.memory and row.retired_at is None:
            yield f"{row.bot} {_MEMORY[row.memory]}."
        if row.resigned:
            yield f"{row.bot} resigned {row.resigned:,} of its games."
        if row.late_faults:
            yield f"{row.bot} had {counted(row.late_faults, 'fault')} {LATE}; each scores 0."
        if row.retired_at is not None:
            yield f"{row.bot} {why_stopped(row)}."


def why_stopped(row: BotStanding) -> str:
    faults = "all of them faults" if row.faults == row.played else "for its faults"
    return f"was stopped after {counted(row.played, 'game')}, {faults}, and only those count"


def fault_card(first: FirstFault) -> Card:
    how = f"{first.outcome}, {first.reason}" if first.reason else first.outcome
    blocks: list[Block] = [Output(excerpt(first.stderr))] if first.stderr else []
    if first.command:
        blocks.append(ShellCommand(first.command))
    return Card(f"First fault of {first.bot}, on board {first.board}: {how}", blocks, Tone.BAD)


def proof_blocks(proof: Proof | None) -> list[Block]:
    """Return a sentence that says what is proved, and then each step."""
    if proof is None:
        return []
    claim = f"Why {proof.cell[0]},{proof.cell[1]} was {'a mine' if proof.mine else 'safe'}:"
    return [Sentence(claim, Tone.STRONG), *(Sentence(step.text) for step in proof.steps)]
