"""All the rules, with no I/O: lobby > room > race > board > layout. Only it holds mines."""

# mypy: implicit-reexport
from arena.referee.board import Board
from arena.referee.bucket import Bucket
from arena.referee.dealing import deal
from arena.referee.effects import (
    AnalyzeView,
    Deal,
    DealtLayout,
    Event,
    ExplainView,
    FetchRecord,
    HashPassword,
    Job,
    JobResult,
    PacedOpen,
    Peer,
)
from arena.referee.ladder import CONFIDENCE, LAPSE_DAYS, RANKED_FROM, WINDOW, Ladder
from arena.referee.layout import Layout, commitment, start_cell
from arena.referee.lobby import Lobby
from arena.referee.one_player_rooms import GAME_SECONDS
from arena.referee.pace import Pace
from arena.referee.race import Race
from arena.referee.restore import Restoration
from arena.referee.saved import (
    Claim,
    NewRace,
    PasswordHash,
    RaceEnded,
    RoomClosed,
    Save,
    SavedMark,
    SavedRoom,
    WholeRoom,
)
from arena.referee.size import RoomSize
