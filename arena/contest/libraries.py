"""Report the modules that entries lacked. Students chose the names, so none is safe to install."""

import re
from collections import Counter

from arena.game import counted
from arena.tournament import Summary

# What Python and node say. A name with a dot or a slash in front is a part of something else.
_MISSING = re.compile(
    r"No module named '(\w{1,60})'|Cannot find (?:module|package) '(@?\w[\w/-]{,60})'"
)


def missing_module(reason: str, output: str = "") -> str:
    """Say which module a failure lacked, if it lacked one."""
    library = _missing_from(f"{reason}\n{output}")
    return (
        f"it imports {library}, which was not handed in and is not on this machine."
        if library
        else ""
    )


def explained(reason: str, output: str = "") -> str:
    """Return the reason for a failure, with the missing module in front if there is one."""
    return f"{missing_module(reason, output)}\n{reason}".lstrip("\n")


def missing_libraries(summary: Summary) -> str | None:
    """Return the organiser's note on the libraries that entries lacked, if they lacked any."""
    failures = [entry.reason for entry in summary.not_started]
    failures += (f"{first.reason}\n{first.stderr}" for first in summary.first_faults)
    wanted = Counter(filter(None, map(_missing_from, failures)))
    if not wanted:
        return None
    listed = ", ".join(f"{name} ({counted(times, 'bot')})" for name, times in wanted.most_common())
    return (
        f"Entries import modules that were not found: {listed}. Each may be a student's own file "
        "that was not handed in, so a public package of that name may be a stranger's."
    )


def _missing_from(text: str) -> str | None:
    found = _MISSING.findall(text)
    return "".join(found[-1]) if found else None
