"""The exit codes."""

from enum import IntEnum


class Exit(IntEnum):
    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    UNAVAILABLE = 4
    INTERRUPTED = 130
