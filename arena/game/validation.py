"""Reword msgspec's errors so that they name the field and never repeat the sender's value."""

import re

from msgspec import MsgspecError


def explain(error: MsgspecError) -> str:
    problem, found, place = str(error).rpartition(" - at `")
    if not found:
        problem, place = place, ""
    if problem.startswith("Invalid"):
        problem = "not one of the allowed values"
    problem = re.sub(r"Object missing required field `(\w+)`", r"\1 is missing", problem)
    problem = problem[0].lower() + problem[1:].replace("`", "")
    field = place.rpartition("$")[2].strip(".`")
    return f"{field}: {problem}" if field else problem
