"""What a server allows. `welcome` tells every client, and `protocol.md` explains each."""

from msgspec import Struct


class Limits(Struct, frozen=True):
    """A server's limits, each at its default."""

    message_bytes: int = 131_072
    nesting: int = 8
    cells: int = 10_000
    requests_per_second: int = 1000
    request_burst: int = 5000
    bytes_per_second: int = 262_144
    outbox_bytes: int = 1_048_576
    all_outboxes_bytes: int = 33_554_432
    connections: int = 4000
    connections_per_address: int = 300
    rooms: int = 10_000
    memory_bytes: int = 268_435_456
    disk_bytes: int = 1_073_741_824
    disk_bytes_per_address: int = 67_108_864
    rooms_per_hour: int = 300
    names: int = 10_000
    names_per_day: int = 60
    watchers: int = 100
    names_per_room: int = 500
    wrong_codes_per_minute: int = 120
    wrong_passwords_per_hour: int = 20
    costly_seconds_per_minute: float = 30
    work_seconds_per_minute: float = 20
    handshake_seconds: float = 10
    idle_seconds: float = 60
    absence_seconds: float = 120
    abandoned_seconds: float = 3600
    solo_seconds: float = 604_800
    idle_name_seconds: float = 2_592_000
    record_seconds: float = 2_592_000
    records: int = 100_000
