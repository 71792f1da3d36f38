"""What a server sends: replies and pushes. Only `Result` and `RecordReply` can hold mines."""

from msgspec import Struct, field

from arena.game import Cell, Mark, Phase, Proof, Record, Revealed, Role, Rules, Standing, Status
from arena.protocol.limits import Limits


class MemberInfo(Struct, frozen=True, omit_defaults=True):
    name: str
    role: Role
    connected: bool
    wins: int
    bot: bool
    waiting: bool = False  # They asked to race, but no seat is free.


class TableRow(Struct, frozen=True):
    name: str
    points: float
    wins: int
    races: int


class RacerInfo(Struct, frozen=True):
    name: str
    opened: int
    status: Status


class BoardInfo(Struct, frozen=True, omit_defaults=True):
    rows: list[str]
    marks: list[tuple[int, int, Mark]]
    status: Status
    hit: Cell | None = None


class RaceInfo(Struct, frozen=True):
    """A summary of a race's `countdown` and `progress`, for someone who joins after them."""

    rules: Rules
    start: Cell | None
    commitment: str
    clock: float | None  # Below zero in a countdown; None before a solo game's first open.
    racers: list[RacerInfo]


class Message(Struct, omit_defaults=True, tag_field="type"):
    pass


# Pushes


class RoomInfo(Message, tag="room", omit_defaults=False):
    phase: Phase
    host: str | None
    members: list[MemberInfo]
    rules: Rules
    table: list[TableRow] = field(default_factory=list)  # Servers before 2.0 send none.
    banned: list[str] = field(default_factory=list)  # As `name_key` gives them.


class Countdown(Message, tag="countdown"):
    race: int
    seconds: float
    rules: Rules
    start: Cell
    commitment: str
    racers: list[str]


class Go(Message, tag="go"):
    race: int
    cells: list[Revealed]


class Dealt(Message, tag="dealt"):
    race: int
    current: RaceInfo
    board: BoardInfo


class Progress(Message, tag="progress"):
    race: int
    racers: list[RacerInfo]


class Result(Message, tag="result"):
    race: int
    winner: str | None
    standings: list[Standing]
    mines: list[Cell]
    secret: str


class Closing(Message, tag="closing"):
    reason: str
    message: str


# Replies


class Welcome(Message, tag="welcome"):
    protocol: int
    limits: Limits
    on_network: str | None = None  # Only a client on the server's own machine is told.


class Joined(Message, tag="joined"):
    code: str
    token: str
    name: str
    role: Role
    solo: bool
    race: int
    room: RoomInfo
    current: RaceInfo | None = None
    board: BoardInfo | None = None
    result: Result | None = None


class Ok(Message, tag="ok"):
    pass


class Opened(Message, tag="opened"):
    race: int
    cells: list[Revealed]
    status: Status
    hit: Cell | None = None


class AnalysisReply(Message, tag="analysis"):
    probabilities: list[list[float | None]]
    safe: list[Cell]
    mines: list[Cell]
    too_large: bool


class ProofReply(Message, tag="proof"):
    proof: Proof | None


class RecordReply(Message, tag="record"):
    record: Record


class Error(Message, tag="error"):
    code: str
    message: str
