"""The `arena` command: parse, call, print. Commands import what they need, so help is quick."""

import sys

from arena.cli.app import app
from arena.cli.exits import Exit
from arena.game.errors import BadInput, Unavailable
from arena.protocol.errors import Code, Refused

_SERVER_TROUBLE = (Code.SERVER_FULL, Code.SERVER_ERROR, Code.RATE_LIMITED, Code.BAD_PROTOCOL)


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")  # A name may not fit the terminal's encoding.
    try:
        app(prog_name="arena")
    except BadInput as error:
        _fail(error, Exit.BAD_INPUT)
    except Unavailable as error:
        _fail(error, Exit.UNAVAILABLE)
    except Refused as error:
        _fail(error, Exit.UNAVAILABLE if error.code in _SERVER_TROUBLE else Exit.BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(Exit.INTERRUPTED)


def _fail(error: Exception, code: Exit) -> None:
    print(f"arena: {error}", file=sys.stderr)
    sys.exit(code)
