"""Write a game as RAWVF, the text format of Minesweeper video players, and read its boards."""

import re
from collections.abc import Iterator
from itertools import accumulate

from arena.formats.draft import Draft
from arena.game import MAX_SIDE, BadInput, Record

_CELL_PIXELS = 16
_FASTEST_HAND = 0.05  # No person averages fewer seconds a click over a whole game.
_WATCHABLE = 0.25  # A bot's clicks are shown this many seconds apart.
_LONGEST_VIDEO = 900  # Video players' clocks stop at 999 seconds.
_RAWVF_BOARD = re.compile(r"^[ \t]*+Board:[ \t]*+$", re.MULTILINE)
_RAWVF_PART = re.compile(
    r"^[ \t]*+(?:(Width|Height|Mines):[ \t]*+([0-9]{1,9})[ \t]*+$|Board:((?:\s*+[0*]++$)*+))",
    re.MULTILINE,
)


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


def is_rawvf(text: str) -> bool:
    return "Width:" in text and bool(_RAWVF_BOARD.search(text))


def rawvf_drafts(text: str) -> Iterator[Draft]:
    """Yield the board of each video. Its events are not read."""
    said: dict[str, int] = {}
    number, counted = 1, 0
    for part in _RAWVF_PART.finditer(re.sub(r"(?<![ \t])[ \t]++$", "", text, flags=re.MULTILINE)):
        if part[1]:
            said[part[1]] = int(part[2])
            continue
        number += part.string.count("\n", counted, part.start())
        counted, rows = part.start(), part[3][: 2 * MAX_SIDE**2].split()
        width = len(rows[0]) if rows else 0
        mines = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "*"]
        found = {"Width": width, "Height": len(rows), "Mines": len(mines)}
        if any(len(row) != width for row in rows):
            raise BadInput(f"line {number}: the board's rows are not all of one length")
        for name, value in said.items():
            if found[name] != value:
                raise BadInput(
                    f"line {number}: it says {name}: {value}, but its board of 0 and * gives "
                    f"{found[name]}"
                )
        yield Draft(f"line {number}", width, len(rows), mines)
        said = {}
