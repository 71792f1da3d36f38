"""Work out each cell's exact probability of a mine from a view."""

# mypy: implicit-reexport
from arena.analysis.exact import quick_proofs
from arena.analysis.forcing import Need, forced
from arena.analysis.result import Analysis, analyze, part_around, proven_by_counting
from arena.analysis.settle import ImpossiblePosition
from arena.analysis.work import WORK_LIMIT, TooLarge, Work
