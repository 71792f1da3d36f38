"""The two calls that serve a tournament and a contest alike, and so stand above both."""

# mypy: implicit-reexport
from arena.api.dispatch import report, run_tournament
