"""The HTTP request that every connection starts with, and plain answers to it."""

from http import HTTPStatus
from typing import NamedTuple

import h11
import trio

_HEAD_BYTES = 16_384


class Head(NamedTuple):
    """A request's first line and headers."""

    raw: bytes
    method: bytes
    path: str
    query: str
    headers: dict[str, str]


class Response(NamedTuple):
    """A plain HTTP answer."""

    status: HTTPStatus
    body: list[bytes]  # In parts, so that a large one can be shared and not copied.
    content_type: str = "text/plain; version=0.0.4; charset=utf-8"
    allowed: str = "style-src 'unsafe-inline'"  # What its content security policy allows.
    gzipped: bool = False

    @classmethod
    def text(cls, status: HTTPStatus, line: str) -> "Response":
        return cls(status, [f"{line}\n".encode()])


class Rejected(Exception):
    """Answer with this plain HTTP response instead of a WebSocket."""

    def __init__(self, status: HTTPStatus, text: str) -> None:
        self.status = status
        self.text = text


async def read_head(stream: trio.abc.Stream) -> Head:
    parser = h11.Connection(h11.SERVER, max_incomplete_event_size=_HEAD_BYTES)
    raw = b""
    try:
        while (request := parser.next_event()) is h11.NEED_DATA:
            data = bytes(await stream.receive_some(4096))
            raw += data
            parser.receive_data(data)
    except h11.RemoteProtocolError:
        raise Rejected(HTTPStatus.BAD_REQUEST, "that is not an HTTP request") from None
    if not isinstance(request, h11.Request):
        raise trio.BrokenResourceError
    headers = {name.decode(): value.decode("latin-1") for name, value in request.headers}
    path, _, query = request.target.decode().partition("?")
    return Head(raw, request.method, path, query, headers)


async def respond(stream: trio.abc.Stream, response: Response, *, head_only: bool = False) -> None:
    status, body, content_type, allowed, gzipped = response
    policy = f"default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; {allowed}"
    encoding = "Content-Encoding: gzip\r\n" if gzipped else ""
    head = (
        f"HTTP/1.1 {status.value} {status.phrase}\r\n"
        f"Content-Type: {content_type}\r\nContent-Length: {sum(map(len, body))}\r\n{encoding}"
        f"Content-Security-Policy: {policy}\r\nCache-Control: no-store\r\n"
        "X-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n"
    )
    await stream.send_all(head.encode())
    if not head_only:
        for part in body:
            await stream.send_all(part)
