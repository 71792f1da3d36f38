"""The JSON lines that pass between the arena and a bot in a child process."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from arena.game import Cell, Revealed


class Turn(Struct, tag="turn", tag_field="type"):
    """What a bot is sent: its view, and the game that it belongs to."""

    game: int
    turn: int
    width: int
    height: int
    mines: int
    start: Cell | None
    seed: int
    rows: tuple[str, ...]
    opened: tuple[Revealed, ...]
    first_click: str


class Answer(Struct):
    """A bot's move, or why something that it depends on keeps it from making one."""

    open: list[Cell] | UnsetType = UNSET
    unavailable: str | None = None


class RunnerAnswer(Answer, omit_defaults=True):
    """Our own Python runner can also say exactly how the bot broke.

    The bot shares its process and could write this too, so it can name no other outcome.
    """

    fault: tuple[Literal["crashed", "illegal"], str] | None = None
