"""Play a plan's games, on local cores or a cluster, and save them. `session.py` is the way in."""

# mypy: implicit-reexport
from arena.runs.bot_queue import STOP_AFTER, BotQueue
from arena.runs.checking import BotCheck, checking
from arena.runs.game import (
    Batch,
    Course,
    Follower,
    Game,
    LateFault,
    Printed,
    Round,
    cells_of,
    next_turn,
    unpack_record,
)
from arena.runs.game_rows import Row, game_rows, games_csv
from arena.runs.history import History
from arena.runs.options import RunOptions, read_options
from arena.runs.plan import Entrant, Memory, Plan, RunKind, Score
from arena.runs.planning import plan_boards, why_not_expected
from arena.runs.progress import RunProgress, ShownProgress, read_progress
from arena.runs.puzzle_scores import PuzzleScores, SavedAnswers, score_puzzles
from arena.runs.reproduce import (
    ANALYSIS,
    check_command,
    command_line,
    dealing_options,
    describe_boards,
    entry_options,
)
from arena.runs.results import Results, read_results
from arena.runs.results_format import RESULTS
from arena.runs.schedule import saved_rounds
from arena.runs.session import Bots, open_session
from arena.runs.totals import LATE, BotStanding, FirstFault, RunTotals
