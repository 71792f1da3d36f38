"""All the rules, with no I/O: lobby > room > race > board > layout. Only it holds mines."""

from arena.referee.board import Board
from arena.referee.dealing import deal
from arena.referee.effects import (
    Analyse,
    Deal,
    DealtLayout,
    Done,
    Event,
    FetchRecord,
    HashPassword,
    Job,
    Peer,
)
from arena.referee.layout import Layout, commitment, start_cell
from arena.referee.lobby import Lobby
from arena.referee.race import Race
from arena.referee.restore import Restoration
from arena.referee.saved import (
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

__all__ = [
    "Analyse",
    "Board",
    "Deal",
    "DealtLayout",
    "Done",
    "Event",
    "FetchRecord",
    "HashPassword",
    "Job",
    "Layout",
    "Lobby",
    "NewRace",
    "PasswordHash",
    "Peer",
    "Race",
    "RaceEnded",
    "Restoration",
    "RoomClosed",
    "RoomSize",
    "Save",
    "SavedMark",
    "SavedRoom",
    "WholeRoom",
    "commitment",
    "deal",
    "start_cell",
]
