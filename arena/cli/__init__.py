"""The `arena` command: parse, call, print. Commands import what they need, so help is quick."""

import os
import sys

from arena.cli.exits import Exit, failure
from arena.cli.process import harden_streams, require_posix, treat_termination_as_ctrl_c

__all__ = ["main"]


def main() -> None:
    require_posix()
    # A race plays its bundled bots in this process, and they get one thread like any other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", os.environ.get("OMP_NUM_THREADS", "1"))
    try:
        harden_streams()
        treat_termination_as_ctrl_c()
        from arena.cli.app import app

        app(prog_name="arena")
    except KeyboardInterrupt:
        sys.exit(Exit.INTERRUPTED)
    except Exception as error:
        from arena.game import harmless_lines

        message, code = failure(error)
        print(f"arena: {harmless_lines(message, limit=10_000)}", file=sys.stderr)
        sys.exit(code)
