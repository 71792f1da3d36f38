"""Exact mine probabilities from a view."""

from arena.analysis.exact import quick_proofs
from arena.analysis.result import Analysis, analyze, part_around
from arena.analysis.settle import ImpossiblePosition

__all__ = ["Analysis", "ImpossiblePosition", "analyze", "part_around", "quick_proofs"]
