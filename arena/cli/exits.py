"""The exit codes, and which failure gives which."""

from enum import IntEnum


class Exit(IntEnum):
    """The command's exit code."""

    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    UNAVAILABLE = 4
    INTERRUPTED = 130


def failure(error: Exception) -> tuple[str, Exit]:
    """Return what to tell the user of `error`, and the exit code. A bug of ours is raised again."""
    from arena.game import BadInput, BadOption, Unavailable, as_flags
    from arena.protocol import Code, Refused

    server_trouble = Code.SERVER_FULL, Code.SERVER_ERROR, Code.RATE_LIMITED, Code.BAD_PROTOCOL
    match error:
        case BadOption():
            return as_flags(str(error)), Exit.BAD_INPUT
        case BadInput():
            return str(error), Exit.BAD_INPUT
        case UnicodeEncodeError():
            return "an argument or a path is not valid UTF-8", Exit.BAD_INPUT
        case Unavailable() | OSError():
            advice = map(as_flags, getattr(error, "__notes__", ()))
            return "\n".join([str(error), *advice]), Exit.UNAVAILABLE
        case Refused(code=Code.NAME_TAKEN):
            return f"{error} with --name", Exit.BAD_INPUT
        case Refused():
            return str(error), Exit.UNAVAILABLE if error.code in server_trouble else Exit.BAD_INPUT
    raise error
