"""How every screen ranks and writes a room's table of points."""

from collections.abc import Sequence

from arena.protocol import TableRow


def ranked_rows(table: Sequence[TableRow]) -> list[tuple[int, TableRow]]:
    """Pair each row with its rank. Rows with equal points share one."""
    ranks: dict[float, int] = {}
    return [(ranks.setdefault(row.points, place), row) for place, row in enumerate(table, 1)]


def points_text(points: float) -> str:
    """Write points as `12` or `12.5`."""
    return f"{points:.1f}".removesuffix(".0")
