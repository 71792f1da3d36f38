"""Play-outs on arrays, compiled by Numba. Importing this package imports Numba."""

# mypy: implicit-reexport
from arena.engine.loading import load
from arena.engine.root import CLOSED, Root, Spare, TooWide
