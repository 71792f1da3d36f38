"""The grade sheet: a row for every student, whether or not their entry played."""

import csv
import io

from arena.contest.libraries import explained
from arena.contest.students import Roll
from arena.game import harmless, inert
from arena.reports import why_stopped
from arena.runs import BotStanding, FirstFault, Plan
from arena.tournament import Summary

COLUMNS = (
    "name", "id", "submission", "late", "status", "rank", "score", "low", "high", "cleared",
    "played", "faults", "reason", "same_as", "shown_boards", "feedback",
)  # fmt: skip
_REASON_LENGTH = 500


def grade_sheet(plan: Plan, summary: Summary, same_as: dict[str, str]) -> str:
    standings = {standing.bot: standing for standing in summary.standings}
    faults = {first.bot: first for first in summary.first_faults}
    reasons = {entry.bot: entry.reason for entry in summary.not_started}
    file = io.StringIO()
    file.write("\N{BYTE ORDER MARK}")  # Without it, Excel does not read the file as UTF-8.
    writer = csv.DictWriter(file, COLUMNS)
    writer.writeheader()
    for student in Roll.of(plan).students:
        row: dict[str, object] = {
            "name": student.name,
            "id": student.id,
            "submission": student.submission,
            "late": "yes" if student.late else "",
            "same_as": same_as.get(student.name, ""),
            "shown_boards": "yes" if student.shown_boards else "",
            "feedback": student.page,
        }
        if standing := standings.get(student.name):
            row |= _played(standing, faults.get(student.name))
        else:
            status = "missing" if student.missing else "not_started"
            row |= {"status": status, "reason": _one_line(reasons[student.name])}
        writer.writerow({k: inert(v) if isinstance(v, str) else v for k, v in row.items()})
    return file.getvalue()


def _played(standing: BotStanding, first: FirstFault | None) -> dict[str, object]:
    low, high = standing.score_interval
    reason = f"board {first.board}: {explained(first.reason, first.stderr)}" if first else ""
    if standing.retired_at is not None:
        reason = f"it {why_stopped(standing)}; {reason}"
    return {
        "status": "played",
        "rank": standing.rank,
        "score": round(standing.score, 4),
        "low": round(low, 4),
        "high": round(high, 4),
        "cleared": standing.cleared,
        "played": standing.played,
        "faults": standing.faults,
        "reason": _one_line(reason),
    }


def _one_line(text: str) -> str:
    """Put a reason on one line. A long one loses its middle, since the cause comes last."""
    line, half = harmless(" ".join(text.split()), 10_000), _REASON_LENGTH // 2
    return line if len(line) <= _REASON_LENGTH else f"{line[:half]} ... {line[-half:]}"
