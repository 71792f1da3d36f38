"""An evening as a CSV file: the table, with columns for every race."""

import csv
import io
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from arena.client import points_text, ranked_rows
from arena.game import BadInput, inert
from arena.hosting.past_race import PastRace
from arena.protocol import TableRow
from arena.storage import replace_text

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
    _set_aside(path, code, note)
    replace_text(path, text.getvalue())


def _race_cells(row: TableRow, races: Sequence[PastRace]) -> dict[str, object]:
    """Fill in the name's last `row.races` races. Any earlier ones were someone else's."""
    cells: dict[str, object] = {}
    for race in [race for race in races if row.name in race.points][-row.races :]:
        standing = next(standing for standing in race.standings if standing.name == row.name)
        cells[f"race_{race.number}"] = points_text(race.points[row.name])
        cells |= {f"{detail}_{race.number}": getattr(standing, detail) for detail in _DETAILS}
    return cells


def _set_aside(path: Path, code: str, note: Callable[[str], None]) -> None:
    """Copy a file that is not this room's, such as that of an evening which ended in a crash."""
    try:
        if path.is_file() and (old := path.read_bytes()) and code.encode() not in old:
            names = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
            kept = next(name for name in names if not name.exists())
            kept.write_bytes(old)
            note(f"What was in {path} is kept as {kept}.")
    except OSError as error:
        raise BadInput(f"cannot keep a copy of {path}: {error.strerror}") from None
