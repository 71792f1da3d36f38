"""Write a game as RAWVF, the text format that Minesweeper video players read."""

from itertools import accumulate

from arena.game import Record

_CELL_PIXELS = 16
_FASTEST_HAND = 0.05  # Seconds for a click, over a whole game.
_WATCHABLE = 0.25
_LONGEST_VIDEO = 900  # Players' clocks stop at 999 seconds.


def format_rawvf(record: Record, player: str) -> str:
    """A person's clicks keep their times. A bot's are spaced, or the video would be a flash."""
    level, mines = record.rules.level, set(record.mines)
    clicks = [
        (cell, move.seconds)
        for move in record.moves
        if move.player == player
        for cell in move.cells
    ]
    if record.rules.safe_start:
        clicks.insert(0, (record.start, 0.0))
    lines = [
        "RawVF_Version: Rev5",
        "Program: Minesweeper Arena",
        f"Player: {player}",
        f"Width: {level.width}",
        f"Height: {level.height}",
        f"Mines: {level.mines}",
        "Marks: off",
        "Board:",
    ]
    for y in range(level.height):
        lines.append("".join("*" if (x, y) in mines else "0" for x in range(level.width)))
    lines.append("Events:")
    times = _times([seconds for _, seconds in clicks], is_bot=record.kind == "tournament")
    for (cell, _), seconds in zip(clicks, times, strict=True):
        x, y = (_CELL_PIXELS * along + _CELL_PIXELS // 2 for along in cell)
        lines += [f"{seconds:.3f} {event} ({x} {y})" for event in ("lc", "lr")]
    return "\n".join(lines) + "\n"  # Without the last newline a player drops the last move.


def _times(recorded: list[float], *, is_bot: bool) -> list[float]:
    """From 0 at the first click. A race's record does not say who is a bot, but their pace does."""
    times = [seconds - recorded[0] for seconds in recorded]
    if times and (is_bot or times[-1] < _FASTEST_HAND * (len(times) - 1)):
        gap = min(_WATCHABLE, _LONGEST_VIDEO / len(times))
        return list(accumulate(times, lambda before, seconds: max(before + gap, seconds)))
    return times
