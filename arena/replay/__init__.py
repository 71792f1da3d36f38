"""Study a finished game: judge its moves, verify its record, count its 3BV."""

from arena.replay.clicks import three_bv
from arena.replay.moves import Replay, analyze_with_start, judge, risks
from arena.replay.verification import Unsound, verify

__all__ = ["Replay", "Unsound", "analyze_with_start", "judge", "risks", "three_bv", "verify"]
