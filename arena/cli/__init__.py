"""The `arena` command: parse, call, print. Commands import what they need, so help is quick."""

import sys

from arena.cli.exits import Exit
from arena.cli.surroundings import harden_streams, treat_termination_as_ctrl_c
from arena.game.errors import BadInput, Unavailable
from arena.protocol.errors import Code, Refused

_SERVER_TROUBLE = (Code.SERVER_FULL, Code.SERVER_ERROR, Code.RATE_LIMITED, Code.BAD_PROTOCOL)


def main() -> None:
    try:
        harden_streams()
        treat_termination_as_ctrl_c()
        from arena.cli.app import app

        app(prog_name="arena")
    except BadInput as error:
        _fail(error, Exit.BAD_INPUT)
    except UnicodeEncodeError:
        _fail("an argument or a path is not valid UTF-8", Exit.BAD_INPUT)
    except (Unavailable, OSError) as error:
        _fail(error, Exit.UNAVAILABLE)
    except Refused as error:
        _fail(error, Exit.UNAVAILABLE if error.code in _SERVER_TROUBLE else Exit.BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(Exit.INTERRUPTED)


def _fail(problem: object, code: Exit) -> None:
    print(f"arena: {problem}", file=sys.stderr)
    sys.exit(code)
