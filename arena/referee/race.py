"""One layout, a board of it for each racer, and who finished where."""

from collections.abc import Iterable, Sequence

from arena.game import (
    RECORD_FORMAT,
    Cell,
    Move,
    Record,
    RecordKind,
    Revealed,
    Rules,
    Standing,
    Status,
)
from arena.referee.board import Board
from arena.referee.layout import Layout, commitment


class Race:
    """The boards of one layout. Each move brings its time, so a record replays to one result."""

    def __init__(
        self, number: int, rules: Rules, secret: bytes, names: Sequence[str], layout: Layout | None
    ) -> None:
        self.number = number
        self.rules = rules
        self.secret = secret  # Empty for a layout that came from a file.
        self.layout = layout  # None in a solo game until its first open.
        blank = Board(rules.level, layout)
        self.boards = {name: blank.copy() for name in names}
        self.moves: list[Move] = []
        self.begun = False
        self.over = False
        self._finishes: dict[str, tuple[int, float]] = {}

    def lay(self, layout: Layout) -> None:
        self.layout = layout
        for board in self.boards.values():
            board.lay(layout.mines)

    def begin(self) -> list[Revealed]:
        """Allow moves, and return the opening that safe start gives everyone."""
        self.begun = True
        if not (self.rules.safe_start and self.layout):
            return []
        board = Board(self.layout.level, self.layout)
        opening = board.open([self.layout.start]).revealed
        self.boards = {
            name: board.copy() if own.status is Status.PLAYING else own
            for name, own in self.boards.items()
        }
        if board.status is Status.CLEARED:
            self._finishes = {
                name: (1, 0.0) for name, own in self.boards.items() if own.status is Status.CLEARED
            }
            self.over = True
        return opening

    def open(self, name: str, cells: Iterable[Cell], seconds: float) -> list[Revealed]:
        board = self.boards[name]
        played, revealed = board.open(cells)
        if played:
            self.moves.append(Move(name, seconds, played))
        if board.status is not Status.PLAYING:
            self._finish(name, seconds)
        return revealed

    def resign(self, name: str, seconds: float) -> None:
        self.boards[name].status = Status.RESIGNED
        self.moves.append(Move(name, seconds, []))
        self._finish(name, seconds)

    def replay(self, move: Move) -> None:
        """Make a recorded move again. One from before the start is a racer who left."""
        if move.seconds >= 0 and not self.begun:
            self.begin()
        if move.cells:
            self.open(move.player, move.cells, move.seconds)
        else:
            self.resign(move.player, move.seconds)

    def stop(self) -> None:
        """Freeze the boards that are still in play."""
        self.over = True
        for board in self.boards.values():
            if board.status is Status.PLAYING:
                board.status = Status.UNFINISHED

    @property
    def winner(self) -> str | None:
        first = [name for name, (place, _) in self._finishes.items() if place == 1]
        return first[0] if len(first) == 1 else None

    def standings(self) -> list[Standing]:
        standings = []
        for name, board in self.boards.items():
            place, seconds = self._finishes.get(name, (None, None))
            standings.append(Standing(name, board.status, place, seconds, board.opened))
        return sorted(standings, key=lambda row: (row.place is None, row.place, -row.opened))

    def record(self, kind: RecordKind, *, start_chosen: bool) -> Record:
        assert self.layout, "a game with no first open has nothing to record"
        return Record(
            format=RECORD_FORMAT,
            kind=kind,
            race=self.number,
            rules=self.rules,
            start=self.layout.start,
            start_chosen=start_chosen,
            commitment=commitment(self.secret) if self.secret else None,
            secret=self.secret.hex() or None,
            mines=list(self.layout.mines),
            players=list(self.boards),
            moves=self.moves,
            winner=self.winner,
            standings=self.standings(),
        )

    def _finish(self, name: str, seconds: float) -> None:
        if self.boards[name].status is Status.CLEARED:
            self._finishes[name] = len(self._finishes) + 1, seconds
        playing = any(board.status is Status.PLAYING for board in self.boards.values())
        if not playing or (self._finishes and not self.rules.play_on):
            self.stop()
