"""What every benchmark yields: a figure beside its baseline and its target."""

from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    measured: str
    baseline: str
    target: str
    met: bool | None  # None for a figure that has no target.

    def row(self):
        verdict = {True: "met", False: "missed", None: ""}[self.met]
        return f"| {self.what} | {self.measured} | {self.baseline} | {self.target} | {verdict} |"
