"""Guests are given an address that they can reach, or the host is told why there is none."""

import socket
from types import SimpleNamespace

import pytest
import segno

import arena
from arena.cli.show.rooms import HostConsole, qr_code
from arena.client import RoomState, invitation
from arena.server.running import own_address
from tests import wire
from tests.server.serving import serving

LAN = "ws://192.168.1.20:8765"


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"])
def test_a_loopback_address_gives_way_to_the_one_on_the_network_or_names_the_flag(host):
    reachable = (f"{LAN}/K7QM3X", "http://192.168.1.20:8765/#K7QM3X", None)
    assert invitation(f"ws://{host}:8765", LAN, "K7QM3X") == reachable
    assert "--host 0.0.0.0" in invitation(f"ws://{host}:8765", None, "K7QM3X").warning


def test_a_proxys_address_is_kept():
    assert invitation("wss://club.example/a", LAN)[1:] == ("https://club.example/a/", None)


@pytest.mark.parametrize(
    ("down", "expected"),
    [([], "10.0.0.7"), (["eth1"], "192.168.1.20"), (["eth1", "wlan0"], "172.17.0.1")],
)
def test_a_real_interface_that_is_up_comes_before_a_containers(monkeypatch, down, expected):
    machine = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4"}
    machine |= {"eth1": "10.0.0.7", "wlan0": "192.168.1.20"}
    other_kind = SimpleNamespace(family=socket.AF_INET6, address="fd00::1")
    addresses = {
        name: [other_kind, SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in machine.items()
    }
    stats = {name: SimpleNamespace(isup=name not in down) for name in machine}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: stats)
    assert own_address(socket.AF_INET) == expected


async def test_only_a_client_on_the_servers_machine_learns_its_address_on_the_network(monkeypatch):
    ports = []

    def as_if_on_the_network(listener, _):
        ports.append(listener.socket.getsockname()[1])
        return LAN

    monkeypatch.setattr("arena.server.running._address", as_if_on_the_network)
    async with serving({"behind_proxy": True}):
        address = f"ws://127.0.0.1:{ports[0]}"
        async with arena.create_room(address, "host") as host:
            assert host.invitation.address == f"{LAN}/{host.state.code}"
        async with wire.connected(address, None, [(b"x-forwarded-for", b"192.0.2.9")]) as far:
            assert "on_network" not in await far.ask("hello", protocol=1, name="far")


@pytest.mark.parametrize("on_network", [LAN, None])
def test_a_room_shows_a_qr_code_only_for_an_address_that_guests_can_reach(
    monkeypatch, capsys, on_network
):
    monkeypatch.setenv("FORCE_COLOR", "1")  # So that the output counts as a terminal.
    invited = invitation("ws://localhost:8765", on_network, "K7QM3X")
    client = SimpleNamespace(
        address="ws://localhost:8765/K7QM3X", invitation=invited, state=RoomState()
    )
    HostConsole(SimpleNamespace(is_lasting=False), as_json=False).invite(client)
    shown = capsys.readouterr().out
    assert shown.startswith(f"{client.address}\n")
    assert f"In a browser: {invited.page}\n" in shown
    assert ("█" in shown, "--host 0.0.0.0" in shown) == (bool(on_network), not on_network)


def test_the_terminals_qr_code_has_every_module_of_the_address():
    page = "http://192.168.1.20:8765/#K7QM3X"
    lines = qr_code(page).plain.splitlines()
    drawn = [[char in dark for char in line] for line in lines for dark in ("▀█", "▄█")]
    assert [row[2:-2] for row in drawn[2:-3]] == [list(row) for row in segno.make_qr(page).matrix]
