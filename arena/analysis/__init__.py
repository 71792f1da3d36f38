"""Exact mine probabilities from a view."""

from arena.analysis.exact import analyze
from arena.analysis.result import Analysis
from arena.analysis.settle import ImpossiblePosition

__all__ = ["Analysis", "ImpossiblePosition", "analyze"]
