"""The reasons for which a server refuses a request."""

from enum import StrEnum, auto


class Code(StrEnum):
    """The `code` of an `error`."""

    BAD_MESSAGE = auto()
    BAD_PROTOCOL = auto()
    BAD_RULES = auto()
    BAD_CELL = auto()
    FLAGGED = auto()
    NO_ROOM = auto()
    IN_ROOM = auto()
    NO_WATCHING = auto()
    LOCKED = auto()
    BANNED = auto()
    NAME_TAKEN = auto()
    BAD_PASSWORD = auto()
    BAD_TOKEN = auto()
    NOT_HOST = auto()
    NO_MEMBER = auto()
    NO_RACERS = auto()
    NO_RECORD = auto()
    RACE_RUNNING = auto()
    NOT_RACING = auto()
    STALE = auto()
    ANALYSIS_BLOCKED = auto()
    NO_LADDER = auto()
    RATE_LIMITED = auto()
    SERVER_FULL = auto()
    SERVER_ERROR = auto()


class Refused(Exception):
    """The server refused a request, and nothing changed. `code` is the wire's error code."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
