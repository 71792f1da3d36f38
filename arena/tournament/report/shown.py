"""The reports that the Python API returns: summaries that show as tables."""

from msgspec import structs

from arena.tournament.game_rows import Row
from arena.tournament.summary import Comparison, Summary


class _Shown:
    """Shows a summary as a table, in a terminal or a notebook."""

    __slots__ = ()

    @property
    def games(self) -> list[Row]:
        """A row for each game, with the CSV's columns. It is no field, so JSON leaves it out."""
        rows: list[Row] = vars(self).get("rows", [])
        return rows

    def __repr__(self) -> str:
        from arena.tournament.report.table import as_text

        assert isinstance(self, Summary)
        return as_text(self)

    def _repr_html_(self) -> str:
        from arena.tournament.report.notebook import as_html

        assert isinstance(self, Summary)
        return as_html(self)


class TournamentReport(_Shown, Summary, dict=True):
    """What `run_tournament` returns."""


class ComparisonReport(_Shown, Comparison, dict=True):
    """What `compare` returns."""


def tournament_report(summary: Summary, rows: list[Row]) -> TournamentReport:
    report = TournamentReport(**structs.asdict(summary))
    vars(report)["rows"] = rows
    return report


def comparison_report(summary: Summary, rows: list[Row]) -> ComparisonReport:
    report = ComparisonReport(**structs.asdict(summary))
    vars(report)["rows"] = rows
    return report
