"""A client's picture of its room, kept up from what the server says. It holds no rules."""

from msgspec import structs

from arena.game import (
    CLOSED,
    FLAGGED,
    Cell,
    Mark,
    Phase,
    Revealed,
    Role,
    Rules,
    Status,
    View,
    bot_seed,
    harmless,
)
from arena.protocol import (
    BoardInfo,
    MemberInfo,
    RaceInfo,
    RacerInfo,
    Request,
    Resign,
    Result,
    SetMark,
    TableRow,
    messages,
)


class RoomState:
    """A room, its race and this seat's board, as last heard."""

    def __init__(self) -> None:
        # The seat.
        self.code = ""
        self.token = ""
        self.name = ""
        self.solo = False
        self.connected = False
        self.on_network: str | None = None  # The server's address for other machines.
        # The room.
        self.phase = Phase.WAITING
        self.host: str | None = None
        self.members: list[MemberInfo] = []
        self.rules = Rules()  # For the next race.
        self.table: list[TableRow] = []
        self.banned: list[str] = []  # Case-folded.
        # The current race, or the last one.
        self.race = 0
        self.current: RaceInfo | None = None
        self.result: Result | None = None  # The latest, which may be that of the previous race.
        # This seat's board in it. `status` is None if there is none.
        self.status: Status | None = None
        self.rows: list[str] = []
        self.marks: dict[Cell, Mark] = {}
        self.hit: Cell | None = None
        self.revealed: list[Revealed] = []  # Every open cell, in the order that they were reported.
        self.attended = 0  # The last race that this seat acted in, or that was over when it came.
        self._clock_read_at = 0.0

    @property
    def role(self) -> Role:
        return next((m.role for m in self.members if m.name == self.name), Role.WATCHER)

    @property
    def over(self) -> bool:
        """Whether the race numbered `race` has its result."""
        return self.result is not None and self.result.race == self.race

    @property
    def can_move(self) -> bool:
        return self.status is Status.PLAYING and self.phase is Phase.RACING

    @property
    def view(self) -> View | None:
        """This seat's board, without marks."""
        if self.status is None or self.current is None:
            return None
        race = self.current
        return View(tuple(self.rows), race.rules.mines, race.start, bot_seed(race.commitment))

    def clock(self, now: float) -> float | None:
        """Read the race's clock at trio's time `now`.

        It is below zero in a countdown, and None before a solo game's first open.
        """
        if self.current is None or self.current.clock is None:
            return None
        return self.current.clock + (0 if self.over else now - self._clock_read_at)

    def apply(self, message: messages.Message, request: Request | None, now: float) -> None:
        match message:
            case messages.Welcome():
                self.on_network = message.on_network and harmless(message.on_network)
            case messages.Joined():
                self._join(message, now)
            case messages.RoomInfo(phase, host, members, rules, table, banned):
                self.phase, self.host, self.members = phase, host, members
                self.rules, self.table, self.banned = rules, table, banned
            case messages.Countdown():
                self._count_down(message, now)
            case messages.Dealt(race, current, board):
                self.phase = Phase.RACING
                self._take_race(race, current, board, now)
            case messages.Go(_, cells):
                self.phase = Phase.RACING
                self._reveal(cells)
            case messages.Opened(self.race, cells, status, hit):
                self.status, self.hit, self.attended = status, hit, self.race
                self._reveal(cells)
                if self.current and self.current.clock is None and (cells or hit):
                    self._set_clock(0, now)  # A solo game has begun.
                    start = self.current.start or cells[0][:2]
                    self.current = structs.replace(self.current, start=start)
            case messages.Progress(_, racers) if self.current:
                self.current = structs.replace(self.current, racers=racers)
            case messages.Result():
                self._finish(message, now)
            case messages.Ok():
                self._confirm(request)

    def _join(self, joined: messages.Joined, now: float) -> None:
        if joined.result and not self.code:
            self.attended = joined.race
        self.code, self.token, self.name = joined.code, joined.token, joined.name
        self.solo, self.connected = joined.solo, True
        self.apply(joined.room, None, now)
        self._take_race(joined.race, joined.current, joined.board, now)
        self.result = joined.result or self.result

    def _count_down(self, countdown: messages.Countdown, now: float) -> None:
        rules, board = countdown.rules, None
        if self.name in countdown.racers:
            board = BoardInfo([CLOSED * rules.width] * rules.height, [], Status.PLAYING)
        racers = [RacerInfo(name, 0, Status.PLAYING) for name in countdown.racers]
        current = RaceInfo(rules, countdown.start, countdown.commitment, -countdown.seconds, racers)
        self.phase = Phase.COUNTDOWN
        self._take_race(countdown.race, current, board, now)

    def _take_race(
        self, race: int, current: RaceInfo | None, board: BoardInfo | None, now: float
    ) -> None:
        known = self.revealed if race == self.race and board else []
        self.race, self.current, self._clock_read_at = race, current, now
        self.status, self.hit = (board.status, board.hit) if board else (None, None)
        self.rows = [row.replace(FLAGGED, CLOSED) for row in board.rows] if board else []
        self.marks = {(x, y): mark for x, y, mark in board.marks} if board else {}
        shown = [
            (x, y, int(number))
            for y, row in enumerate(self.rows)
            for x, number in enumerate(row)
            if number != CLOSED
        ]
        self.revealed = list(dict.fromkeys(known + shown))

    def _reveal(self, cells: list[Revealed]) -> None:
        self.revealed += cells
        for x, y, number in cells:
            self.rows[y] = f"{self.rows[y][:x]}{number}{self.rows[y][x + 1 :]}"
            self.marks.pop((x, y), None)

    def _confirm(self, request: Request | None) -> None:
        match request:
            case Resign(self.race):
                self.status, self.attended = Status.RESIGNED, self.race
            case SetMark(self.race, (x, y), mark) if self.rows[y][x] == CLOSED:
                self.marks[x, y] = mark
                if mark is Mark.NONE:
                    del self.marks[x, y]

    def _finish(self, result: Result, now: float) -> None:
        self._set_clock(self.clock(now), now)
        self.phase, self.result = Phase.WAITING, result
        for standing in result.standings:
            if standing.name == self.name and self.status:
                self.status = standing.status

    def _set_clock(self, seconds: float | None, now: float) -> None:
        if self.current:
            self.current, self._clock_read_at = structs.replace(self.current, clock=seconds), now
