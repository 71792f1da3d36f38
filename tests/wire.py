"""Clients that speak the wire by hand, down to the frames, and so can misbehave."""

import json
import re
import socket
import struct
from contextlib import asynccontextmanager
from itertools import count
from urllib.parse import urlsplit

import msgpack
import trio
from wsproto import ConnectionType, WSConnection, events

from arena.protocol import Encoding

UPGRADE = (
    b"GET / HTTP/1.1\r\nHost: arena\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
CONTINUATION, TEXT, BINARY, CLOSE, PING = 0, 1, 2, 8, 9


def frame(payload=b"", opcode=BINARY, last=True):
    """A client's frame, masked with zeros."""
    size = len(payload)
    if size < 126:
        length = bytes([0x80 | size])
    else:
        length = b"\xfe" + size.to_bytes(2) if size < 2**16 else b"\xff" + size.to_bytes(8)
    return bytes([last << 7 | opcode]) + length + bytes(4) + payload


def packed(type_, **fields):
    return frame(msgpack.packb({"type": type_, **fields}))


def written(value, encoding):
    """A message as the server's WebSocket hands it on. In JSON, binary data becomes a list."""
    return json.dumps(value, default=list) if encoding is Encoding.JSON else msgpack.packb(value)


def framed(data):
    return frame(data.encode(), TEXT) if isinstance(data, str) else frame(data)


async def dial(address):
    url = urlsplit(address)
    return await trio.open_tcp_stream(url.hostname, url.port)


def reset(stream):
    stream.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    stream.socket.close()


async def read_to_end(stream):
    data = b""
    try:
        async for chunk in stream:
            data += chunk
    except trio.BrokenResourceError:
        pass
    return data


async def http(address, request):
    async with await dial(address) as stream:
        await stream.send_all(request)
        return (await read_to_end(stream)).decode()


async def get(address, path):
    return await http(address, f"GET {path} HTTP/1.1\r\nHost: arena\r\n\r\n".encode())


async def metric(address, name):
    return float(re.search(rf"^{name} (.*)", await get(address, "/metrics"), re.MULTILINE)[1])


class Closed(Exception):
    """With the close code, or the HTTP status that refused the upgrade, if there was one."""


class Wire:
    def __init__(self, stream, encoding=Encoding.MSGPACK):
        self.stream = stream
        self.encoding = encoding
        self.pushes = []
        self.unpack = json.loads if encoding is Encoding.JSON else msgpack.unpackb
        self._kind = events.TextMessage if encoding is Encoding.JSON else events.BytesMessage
        self._socket = WSConnection(ConnectionType.CLIENT)
        self._ids = count(1)

    async def upgrade(self, headers=()):
        offered = [str(self.encoding)] if self.encoding else []
        request = events.Request("arena", "/", extra_headers=list(headers), subprotocols=offered)
        await self.stream.send_all(self._socket.send(request))
        assert (await self._event()).subprotocol == (self.encoding or None)

    def packed(self, type_, **fields):
        return framed(written({"type": type_, **fields}, self.encoding))

    async def receive(self):
        data = b""
        while True:
            event = await self._event()
            if isinstance(event, events.Message):
                assert isinstance(event, self._kind)
                data += event.data.encode() if isinstance(event.data, str) else event.data
                if event.message_finished:
                    return self.unpack(data)

    async def reply(self, number):
        while (message := await self.receive()).get("re") != number:
            self.pushes.append(message)
        return message

    async def ask(self, type_, **fields):
        number = next(self._ids)
        await self.stream.send_all(self.packed(type_, id=number, **fields))
        return await self.reply(number)

    async def push(self, type_):
        while not (found := [push for push in self.pushes if push["type"] == type_]):
            self.pushes.append(await self.receive())
        self.pushes.remove(found[0])
        return found[0]

    async def _event(self):
        while (event := next(self._socket.events(), None)) is None:
            try:
                data = await self.stream.receive_some()
            except trio.BrokenResourceError:
                data = b""
            if not data:
                raise Closed(None)
            self._socket.receive_data(data)
        if isinstance(event, events.CloseConnection):
            raise Closed(event.code)
        if isinstance(event, events.RejectConnection):
            raise Closed(event.status_code)
        return event


@asynccontextmanager
async def connected(address, name="raw", headers=(), encoding=Encoding.MSGPACK):
    """An upgraded connection that has said hello, unless `name` is None."""
    async with await dial(address) as stream:
        wire = Wire(stream, encoding)
        await wire.upgrade(headers)
        if name:
            assert (await wire.ask("hello", protocol=1, name=name))["type"] == "welcome"
        yield wire
