"""What a client sends."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from arena.game import Cell, Mark, Role

PROTOCOL = 1

Text = Annotated[str, Meta(max_length=256)]
Password = Annotated[str, Meta(min_length=1, max_length=256)]


class Request(Struct, omit_defaults=True, tag_field="type"):
    pass


class Hello(Request, tag="hello"):
    protocol: int
    name: Text
    bot: bool = False


class Create(Request, tag="create"):
    rules: dict[str, Any] | None = None
    role: Role = Role.RACER
    password: Password | None = None


class Join(Request, tag="join"):
    code: Text
    role: Role = Role.RACER
    token: Text | None = None
    password: Password | None = None


class Solo(Request, tag="solo"):
    rules: dict[str, Any] | None = None


class Ranked(Request, tag="ranked"):
    level: Text | None = None
    token: Text | None = None
    password: Password | None = None


class Configure(Request, tag="configure"):
    rules: dict[str, Any]


class Start(Request, tag="start"):
    pass


class Kick(Request, tag="kick"):
    name: Text
    ban: bool = False


class Unban(Request, tag="unban"):
    name: Text


class End(Request, tag="end"):
    race: int


class Open(Request, tag="open"):
    race: int
    cells: list[Cell]


class SetMark(Request, tag="mark"):
    race: int
    cell: Cell
    mark: Mark


class Resign(Request, tag="resign"):
    race: int


class Analyze(Request, tag="analyze"):
    pass


class Explain(Request, tag="explain"):
    cell: Cell | None = None


class GetRecord(Request, tag="record"):
    race: int


class Leave(Request, tag="leave"):
    pass


class Ping(Request, tag="ping"):
    pass


Entry = Create | Join | Solo | Ranked
"""The ways into a room."""
