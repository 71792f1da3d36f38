"""Exact mine probabilities from a view."""

from arena.analysis.result import Analysis, analyze, part_around
from arena.analysis.settle import ImpossiblePosition

__all__ = ["Analysis", "ImpossiblePosition", "analyze", "part_around"]
