"""Study a finished game: judge its moves and verify its record."""

from arena.replay.moves import Replay, analyze_with_start, judge, risks
from arena.replay.verification import Unsound, verify

__all__ = ["Replay", "Unsound", "analyze_with_start", "judge", "risks", "verify"]
