"""Turn a tournament's flags into a plan."""

import re
import secrets
from dataclasses import dataclass
from pathlib import Path

from arena.formats import read_layouts
from arena.game import Allowance, BadInput, Cell, Rules, parse_level
from arena.players import parse_bots
from arena.simulation import tournament_rules
from arena.tournament import Plan, enter


@dataclass
class BoardFlags:
    level: str | None
    boards: int | None
    seed: str | None
    start: str | None
    no_guess: bool
    boards_from: Path | None


def make_plan(bots: list[str], flags: BoardFlags, allowance: Allowance, boards: int) -> Plan:
    """`boards` is how many to play if the flags do not say. A missing seed is picked."""
    level, start = parse_level(flags.level or "expert"), _parse_start(flags.start)
    source, layouts = None, None
    if flags.boards_from:
        if flags.level or flags.no_guess:
            raise BadInput("--boards-from gives the layouts, so drop --level and --no-guess")
        source, layouts = str(flags.boards_from), read_layouts(flags.boards_from, start)
        boards = min(flags.boards or len(layouts), len(layouts))
        layouts = layouts[:boards]
    else:
        Rules().merged({"level": str(level), "no_guess": flags.no_guess})
        if start and start not in level:
            raise BadInput(f"--start {flags.start} is off the {level.width}x{level.height} board")
        boards = flags.boards or boards
    rules = tournament_rules(level, no_guess=flags.no_guess)
    seed = secrets.token_hex(8) if flags.seed is None else flags.seed
    if not seed.isprintable():
        raise BadInput("--seed must be plain text")
    return Plan(enter(parse_bots(bots)), boards, seed, rules, start, allowance, source, layouts)


def _parse_start(text: str | None) -> Cell | None:
    if text is None:
        return None
    if match := re.fullmatch(r"\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*", text):
        return int(match[1]), int(match[2])
    raise BadInput("--start is a cell, counted from 0 at the top left: --start 3,3")
