"""Write a game as RAWVF, the text format that Minesweeper video players read."""

from arena.game import Record

_CELL_PIXELS = 16


def format_rawvf(record: Record, player: str) -> str:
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
    for cell, seconds in clicks:
        x, y = (_CELL_PIXELS * along + _CELL_PIXELS // 2 for along in cell)
        lines += [f"{seconds - clicks[0][1]:.3f} {event} ({x} {y})" for event in ("lc", "lr")]
    return "\n".join(lines) + "\n"  # Without the last newline a player drops the last move.
