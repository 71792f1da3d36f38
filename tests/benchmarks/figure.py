"""What every benchmark yields: a figure beside its baseline."""

from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    measured: str
    baseline: str = ""

    def row(self):
        return f"| {self.what} | {self.measured} | {self.baseline} |"
