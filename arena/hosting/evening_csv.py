"""An evening as a CSV file: the table, with columns for every race."""

import csv
import io
from collections.abc import Callable, Sequence
from pathlib import Path

from arena.client import points_text, ranked_rows
from arena.game import inert
from arena.hosting.past_race import PastRace
from arena.protocol import TableRow
from arena.storage import replace_sheet

_DETAILS = "status", "seconds", "opened"


def write_csv(
    path: Path,
    code: str,
    table: Sequence[TableRow],
    races: Sequence[PastRace],
    note: Callable[[str], None],
) -> None:
    columns = ["rank", "name", "points", "wins", "races"]
    columns += [f"race_{race.number}" for race in races]
    columns += [f"{detail}_{race.number}" for race in races for detail in _DETAILS]
    text = io.StringIO()
    writer = csv.DictWriter(text, [*columns, "room"])
    writer.writeheader()
    for rank, row in ranked_rows(table):
        totals = {"points": points_text(row.points), "wins": row.wins, "races": row.races}
        own = {"rank": rank, "name": inert(row.name), "room": code}
        writer.writerow(own | totals | _race_cells(row, races))
    replace_sheet(path, text.getvalue(), note, about=code)


def _race_cells(row: TableRow, races: Sequence[PastRace]) -> dict[str, object]:
    """Fill in the name's last `row.races` races. Any earlier ones were someone else's."""
    cells: dict[str, object] = {}
    for race in [race for race in races if row.name in race.points][-row.races :]:
        standing = next(standing for standing in race.standings if standing.name == row.name)
        cells[f"race_{race.number}"] = points_text(race.points[row.name])
        cells |= {f"{detail}_{race.number}": getattr(standing, detail) for detail in _DETAILS}
    return cells
