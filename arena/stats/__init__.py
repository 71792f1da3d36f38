"""Intervals and tests, for a fixed sample and for one that stops when it is sure."""

# mypy: implicit-reexport
from arena.stats.fixed_sample import (
    ALPHA,
    difference_interval,
    holm,
    mcnemar,
    mean_interval,
    paired,
    wilson,
)
from arena.stats.sequential import Difference, Verdict
