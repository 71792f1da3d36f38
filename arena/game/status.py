"""The states that a board, a cell, a member and a room can be in."""

from enum import StrEnum, auto


class Status(StrEnum):
    """How far a board has come."""

    PLAYING = auto()
    CLEARED = auto()
    EXPLODED = auto()
    RESIGNED = auto()
    UNFINISHED = auto()


class Mark(StrEnum):
    """What a player has put on a closed cell."""

    FLAG = auto()
    QUESTION = auto()
    NONE = auto()


class Role(StrEnum):
    """What a member does in a room."""

    RACER = auto()
    WATCHER = auto()


class Phase(StrEnum):
    """Where a room is in its round of races."""

    WAITING = auto()
    COUNTDOWN = auto()
    RACING = auto()
