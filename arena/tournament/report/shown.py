"""The reports that the Python API returns: summaries that show as tables."""

from msgspec import structs

from arena.tournament.summary import Comparison, Summary


class _Shown:
    """Shows a summary as a table, in a terminal or a notebook."""

    __slots__ = ()

    def __repr__(self) -> str:
        from arena.tournament.report.table import as_text

        assert isinstance(self, Summary)
        return as_text(self)

    def _repr_html_(self) -> str:
        from arena.tournament.report.notebook import as_html

        assert isinstance(self, Summary)
        return as_html(self)


class TournamentReport(_Shown, Summary):
    """What `run_tournament` returns."""


class ComparisonReport(_Shown, Comparison):
    """What `compare` returns."""


def tournament_report(summary: Summary) -> TournamentReport:
    return TournamentReport(**structs.asdict(summary))


def comparison_report(summary: Summary) -> ComparisonReport:
    return ComparisonReport(**structs.asdict(summary))
