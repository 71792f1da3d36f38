"""The wire's message types and their two encodings. `protocol.md` is the specification."""

# mypy: implicit-reexport
from arena.protocol import messages, requests
from arena.protocol.codec import (
    Encoding,
    decode_message,
    decode_request,
    encode,
    encode_json,
    packed_list,
)
from arena.protocol.errors import Code, Refused
from arena.protocol.limits import Limits
from arena.protocol.messages import (
    AnalysisReply,
    BoardInfo,
    Closing,
    Countdown,
    Dealt,
    Error,
    Go,
    Joined,
    MemberInfo,
    Message,
    Ok,
    Opened,
    Progress,
    ProofReply,
    RaceInfo,
    RacerInfo,
    RecordReply,
    Result,
    RoomInfo,
    TableRow,
    Welcome,
)
from arena.protocol.pages import (
    LadderInfo,
    Ladders,
    LadderStanding,
    PageInvitation,
    PageResult,
    PageStanding,
    RoomPage,
)
from arena.protocol.requests import (
    PROTOCOL,
    Create,
    Entry,
    Hello,
    Join,
    Leave,
    Ping,
    Ranked,
    Request,
    Resign,
    SetMark,
    Solo,
)
from arena.protocol.room_codes import CODE_LENGTH, is_code, make_code, tidy_code
