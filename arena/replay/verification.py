"""Check a record with no server: first its secret, then its layout, and then its moves."""

import re
from collections.abc import Iterator
from math import inf

from arena.game import (
    BadInput,
    FirstClick,
    Level,
    Move,
    Record,
    Standing,
    Status,
    clean_name,
    harmless,
    name_key,
    neighbours,
)
from arena.referee import Layout, Pace, Race, commitment, deal, start_cell


class Unsound(Exception):
    """A record has failed a check. The message says which."""


def verify(record: Record, noted_commitment: str | None = None) -> Iterator[str]:
    """Yield a line for each check that passes. Raises `Unsound` at the first that fails."""
    level = _level(record)
    if record.kind == "tournament" and not (record.secret or record.commitment or noted_commitment):
        yield "the layout came from a file, so there is no secret to check"
    else:
        secret = _secret(record, noted_commitment)
        yield "the secret matches " + ("your commitment" if noted_commitment else "the commitment")
        _check_layout(record, level, secret)
        yield "the layout follows from the secret"
    race = rerun(record)
    for claimed, true in zip(record.standings, race.standings(), strict=False):
        if claimed != true:
            raise Unsound(f"the moves give {_describe(true)}, not {_describe(claimed)}")
    if len(record.standings) != len(record.players) or record.winner != race.winner:
        raise Unsound("the moves do not give the record's winner and list of standings")
    yield "the moves give the standings"


def rerun(record: Record) -> Race:
    """Replay the record's moves and return the race. Raises `Unsound` for an impossible move."""
    level = _level(record)
    if not all(cell in level for cell in [record.start, *record.mines]):
        raise Unsound("a mine or the start cell is off the board")
    if not len(record.mines) == len(set(record.mines) - {record.start}) == level.mines:
        raise Unsound(f"the layout does not have {level.mines} mines apart from the start cell")
    around = neighbours(*record.start, level.width, level.height)
    # A layout from a file may have mines there, but is always played with a safe start.
    promised = record.first_click is FirstClick.ZERO and not record.rules.safe_start
    if promised and set(around) & set(record.mines):
        raise Unsound("a mine touches the start cell")
    layout = Layout(level, record.start, tuple(record.mines))
    race = Race(record.race, record.rules, b"", record.players, layout)
    earlier, pace = -inf, Pace.of(record.rules)
    for number, move in enumerate(record.moves, 1):
        if move.seconds >= 0 and not race.begun:
            race.begin()
        if problem := _why_not(race, move, earlier):
            raise Unsound(f"move {number} {problem}")
        if pace and not pace.replay(move):
            raise Unsound(f"move {number} comes sooner than the race's pace allows")
        race.replay(move)
        earlier = move.seconds
    if not (race.begun or race.over):
        race.begin()
    race.stop()
    return race


def _level(record: Record) -> Level:
    try:
        if not record.players or [clean_name(name) for name in record.players] != record.players:
            raise BadInput("it has no players, or a name that is not valid")
        if len(set(map(name_key, record.players))) < len(record.players):
            raise BadInput("two of its players have the same name")
        if record.kind != "tournament" and record.first_click is not FirstClick.ZERO:
            raise BadInput("only a tournament can be played under the classic rule")
        return record.rules.merged({}).level
    except BadInput as error:
        raise Unsound(f"no server would have allowed this game: {error}") from None


def _secret(record: Record, noted_commitment: str | None) -> bytes:
    if not re.fullmatch(r"[0-9a-fA-F]{64}", record.secret or ""):
        raise Unsound("the secret is not 64 hex digits")
    secret = bytes.fromhex(record.secret or "")
    if commitment(secret) != record.commitment:
        raise Unsound("the secret does not match the record's commitment")
    if noted_commitment and commitment(secret) != noted_commitment.lower():
        raise Unsound("the secret does not match your commitment")
    return secret


def _check_layout(record: Record, level: Level, secret: bytes) -> None:
    chosen = record.start_chosen and record.kind != "race" and record.start in level
    if not chosen and record.start != start_cell(secret, level):
        raise Unsound("the start cell does not follow from the secret")
    no_guess, first_click = record.rules.no_guess, record.first_click
    mines = deal(secret, level, record.start, no_guess=no_guess, first_click=first_click).mines
    for x, y in sorted(set(record.mines) - set(mines)):
        raise Unsound(f"the layout does not follow from the secret, which puts no mine at {x},{y}")
    if len(record.mines) != len(mines) or set(record.mines) != set(mines):
        raise Unsound("the layout does not follow from the secret: mines are missing or repeated")


def _why_not(race: Race, move: Move, earlier: float) -> str | None:
    board = race.boards.get(move.player)
    if board is None:
        return "is by someone who did not play"
    if board.status is not Status.PLAYING:
        return f"comes when the board of {move.player} was already {board.status}"
    if not move.seconds >= earlier or (move.cells and move.seconds < 0):
        return "is out of order in time"
    if move.seconds > (race.rules.time_limit or inf):
        return "comes after the time limit"
    if not all(cell in board.level for cell in move.cells):
        return "is off the board"
    return None


def _describe(standing: Standing) -> str:
    place = f" in place {standing.place} at {standing.seconds} s" if standing.place else ""
    return f"{harmless(standing.name)} {standing.status}{place} with {standing.opened} cells open"
