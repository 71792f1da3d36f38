"""The basic types that every package shares, such as cell, level, rules, view and record."""

# mypy: implicit-reexport
from arena.game.allowance import MEMORY_MB, MOVE_SECONDS, STARTUP_SECONDS, Allowance
from arena.game.clicks import fewest_clicks, three_bv
from arena.game.errors import BadInput, BadOption, Unavailable, lone_errors, validation_problem
from arena.game.level import LEVELS, MAX_SIDE, Level, Size, parse_level
from arena.game.move import NotCells, as_cells
from arena.game.proof import Proof, ProofGrade, ProofStep
from arena.game.record import (
    RECORD_FORMAT,
    Move,
    Record,
    RecordKind,
    Standing,
    race_points,
    record_json,
)
from arena.game.rules import DEFAULT_SEATS, MAX_PACE, MAX_SEATS, PERSONS_PACE, Rules
from arena.game.status import Mark, Phase, Role, Status
from arena.game.step import GameVerdict, Label, Step
from arena.game.text import (
    MAX_NAME,
    as_flags,
    clean_name,
    counted,
    excerpt,
    harmless,
    harmless_lines,
    inert,
    mixes_scripts,
    name_key,
    option,
    percent,
    points,
)
from arena.game.view import (
    CLOSED,
    FLAGGED,
    Cell,
    FirstClick,
    Revealed,
    View,
    bot_seed,
    check_first_click,
    kept_clear,
    neighbours,
)
