"""The states that a board, a cell, a member and a room can be in."""

from enum import StrEnum, auto


class Status(StrEnum):
    PLAYING = auto()
    CLEARED = auto()
    EXPLODED = auto()
    RESIGNED = auto()
    UNFINISHED = auto()


class Mark(StrEnum):
    FLAG = auto()
    QUESTION = auto()
    NONE = auto()


class Role(StrEnum):
    RACER = auto()
    WATCHER = auto()


class Phase(StrEnum):
    WAITING = auto()
    COUNTDOWN = auto()
    RACING = auto()
