"""Write a game as RAWVF, the text format that Minesweeper video players read."""

from itertools import accumulate

from arena.game import Record

_CELL_PIXELS = 16
_FASTEST_HAND = 0.05  # No person averages fewer seconds a click over a whole game.
_WATCHABLE = 0.25  # A bot's clicks are shown this many seconds apart.
_LONGEST_VIDEO = 900  # Video players' clocks stop at 999 seconds.


def format_rawvf(record: Record, player: str) -> str:
    """Return one player's game as RAWVF. A bot's clicks are slowed so that they can be watched."""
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
    """Return each click's time in the video, counted from the first click.

    A race's record does not say who is a bot, so anyone too fast to be a person is slowed too.
    """
    times = [seconds - recorded[0] for seconds in recorded]
    if times and (is_bot or times[-1] < _FASTEST_HAND * (len(times) - 1)):
        gap = min(_WATCHABLE, _LONGEST_VIDEO / len(times))
        return list(accumulate(times, lambda before, seconds: max(before + gap, seconds)))
    return times
