"""`arena play --browser`, and the private server behind it."""

import signal
from urllib.parse import urlsplit

import pytest
import trio

from arena.hosting.private_servers import saving_server
from tests import wire
from tests.programs import PATIENCE, eventually


@pytest.fixture
def opened(programs, monkeypatch):
    """The file in which a stand-in for the browser writes the address that it was given."""
    script = programs.folder / programs.write("browser", '#!/bin/sh\necho "$1" >new; mv new opened')
    script.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(script))
    return programs.folder / "opened"


async def test_the_port_is_kept_even_through_a_time_when_it_is_taken():
    async with saving_server(pytest.fail) as first:
        port, notes = urlsplit(first).port, []
    (listener,) = await trio.open_tcp_listeners(port, host="127.0.0.1")
    async with listener, saving_server(notes.append) as second:
        assert second != first
    assert [f"Port {port} is taken" in note for note in notes] == [True]
    async with saving_server(pytest.fail) as third:
        assert third == first


@pytest.mark.parametrize(
    ("host", "allowed"),
    [
        *[(host, True) for host in ["localhost:80", "LOCALHOST", "127.0.0.1:80", "[::1]:80"]],
        *[
            (host, False)
            for host in ["site.example", "localhost.example", "127.0.0.1.example", "["]
        ],
    ],
)
async def test_only_a_loopback_name_gets_a_page_or_a_websocket(host, allowed):
    async with saving_server(pytest.fail) as address:
        page = await wire.http(address, f"GET /healthz HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())
        async with await wire.dial(address) as stream:
            await stream.send_all(wire.UPGRADE.replace(b"arena", host.encode()))
            upgrade = (await stream.receive_some()).decode()
    statuses = [answer.split()[1] for answer in (page, upgrade)]
    assert statuses == (["200", "101"] if allowed else ["403", "403"])


def test_it_opens_the_page_and_holds_the_games_until_ctrl_c(programs, opened):
    first = programs.start("play", "--browser")
    page = first.stdout.readline()
    eventually(opened.exists)
    assert opened.read_text() == page
    assert "another arena play is running" in programs.run("play", "--browser", code=2)[1]
    first.send_signal(signal.SIGINT)
    assert first.wait(PATIENCE) == 130


def test_with_a_server_it_opens_that_servers_page_at_the_room_and_ends(programs, opened):
    programs.run("play", "--browser", "--server", "127.0.0.1:1", "k7qm3x")
    assert opened.read_text() == "http://127.0.0.1:1/#K7QM3X\n"


def test_with_no_browser_it_says_which_address_to_open(programs, monkeypatch):
    monkeypatch.setenv("PATH", str(programs.folder))
    monkeypatch.delenv("BROWSER", raising=False)
    _, err = programs.run("play", "--browser", "--server", "127.0.0.1:1")
    assert "Open http://127.0.0.1:1/ yourself" in err
