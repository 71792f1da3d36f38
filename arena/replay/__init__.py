"""Study a finished game: judge its moves, verify its record, and show it as a web page."""

# mypy: implicit-reexport
from arena.replay.judging import judge, judged_step
from arena.replay.moves import Replay, analyze_with_start, risks
from arena.replay.pages import REPLAY_ASSETS, replay_page
from arena.replay.verification import Unsound, verify
