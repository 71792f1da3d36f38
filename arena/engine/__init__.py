"""Play-outs on arrays, compiled by Numba. Importing this package imports Numba."""

from arena.engine.loading import load
from arena.engine.root import CLOSED, Root, Spare, TooWide

__all__ = ["CLOSED", "Root", "Spare", "TooWide", "load"]
