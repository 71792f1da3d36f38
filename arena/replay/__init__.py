"""Study a finished game: judge its moves, verify its record, and show it as a web page."""

from arena.replay.moves import Replay, analyze_with_start, judge, risks
from arena.replay.pages import BackLink, replay_page, shared_files, templates
from arena.replay.verification import Unsound, verify

__all__ = [
    "BackLink",
    "Replay",
    "Unsound",
    "analyze_with_start",
    "judge",
    "replay_page",
    "risks",
    "shared_files",
    "templates",
    "verify",
]
