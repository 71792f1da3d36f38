"""What an operator sees: the first line, health, metrics, logs, TLS, origins and stopping."""

import re
import signal
import ssl
from pathlib import Path

import msgpack
import pytest
import trio
import trustme
from prometheus_client.parser import text_string_to_metric_families

import arena
from tests import wire
from tests.server.serving import serving
from tests.server.test_limits import refused_upgrade


async def test_metrics_are_in_prometheus_format():
    async with serving() as address, wire.connected(address) as raw:
        await raw.ask("solo")
        await raw.ask("open", race=1, cells=[[99, 99]])
        page = (await wire.get(address, "/metrics")).partition("\r\n\r\n")[2]
    values = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(page)
        for sample in family.samples
    }
    assert values["arena_rooms",] == values["arena_refusals_total", "bad_cell"] == 1
    assert values["arena_requests_total",] == 3


async def test_metrics_have_one_path_which_the_proxy_example_blocks():
    manual = (Path(__file__).parents[2] / "docs/server.md").read_text()
    assert "location /metrics { deny all; }" in manual
    async with serving() as address:
        for path in "/metrics/", "/metrics//", "//metrics", "/METRICS":
            assert (await wire.get(address, path)).startswith("HTTP/1.1 404")


async def test_only_listed_origins_may_connect_from_a_browser():
    async with serving({"origins": ("https://Club.example/",)}) as address:
        assert await refused_upgrade(address, [(b"origin", b"https://other.example")]) == 403
        async with wire.connected(address, headers=[(b"origin", b"https://club.example")]) as raw:
            assert (await raw.ask("ping"))["type"] == "ok"


@pytest.mark.parametrize("origin", [b"ws://arena", b"wss://arena", b"http://ARENA"])
async def test_the_servers_own_origin_is_no_web_page(origin):
    async with serving() as address, wire.connected(address, headers=[(b"origin", origin)]) as raw:
        assert (await raw.ask("ping"))["type"] == "ok"


async def test_an_offer_of_http_2_gets_the_plain_page():
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AA\r\n"
    async with serving() as address:
        page = await wire.http(address, b"GET /healthz HTTP/1.1\r\nHost: a\r\n" + offer + b"\r\n")
    assert page.startswith("HTTP/1.1 200 OK")


async def test_a_message_may_come_in_fragments_with_a_ping_between_them():
    data = msgpack.packb({"type": "ping", "id": 9})
    frames = (
        wire.frame(data[:3], last=False),
        wire.frame(b"hi", wire.PING),
        wire.frame(data[3:], wire.CONTINUATION),
    )
    async with serving() as address, wire.connected(address) as raw:
        await raw.stream.send_all(b"".join(frames) + wire.frame((1000).to_bytes(2), wire.CLOSE))
        pong, ok = b"\x8a\x02hi", b"\x82\x0d" + msgpack.packb({"type": "ok", "re": 9})
        assert await wire.read_to_end(raw.stream) == pong + ok + b"\x88\x02\x03\xe8"


async def test_tls_works_once_the_certificate_is_trusted(programs, tmp_path, monkeypatch):
    authority = trustme.CA()
    certificate = authority.issue_cert("127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    certificate.private_key_pem.write_to_path(tmp_path / "key.pem")
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    _, address = programs.serve("--tls-cert", "cert.pem", "--tls-key", "key.pem")
    assert address.startswith("wss://")

    with pytest.raises(arena.Disconnected, match="certificate is not trusted"):
        async with arena.solo_game(address, "ada"):
            pass
    monkeypatch.setenv(
        ssl.get_default_verify_paths().openssl_cafile_env, str(tmp_path / "authority.pem")
    )
    async with arena.solo_game(address, "ada") as client:
        assert await client.open([(0, 0)])
        assert client.state.rows[0][0] == "0"


async def test_sigterm_tells_the_clients_and_the_log_holds_no_secret(programs, tmp_path):
    server, address = programs.serve()
    assert re.fullmatch(r"ws://127\.0\.0\.1:\d+", address)
    assert await refused_upgrade(address, [(b"origin", b"http://\x9b2J")]) == 403
    async with wire.connected(address, "ada") as raw:
        joined = await raw.ask("create", password="sesame", rules={"countdown": 0})
        await raw.ask("start")
        await raw.ask("resign", race=1)
        secret = (await raw.push("result"))["secret"]
        server.send_signal(signal.SIGTERM)
        assert (await raw.push("closing"))["reason"] == "shutdown"
    assert await trio.to_thread.run_sync(server.wait) == 0

    log = (tmp_path / "server.log").read_text()
    assert "'ada' from loopback" in log
    assert all(line.isprintable() for line in log.split("\n"))
    assert not any(text in log for text in ("sesame", joined["token"], joined["code"], secret))


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["--limit", "colour=3"], "one of message_bytes"),
        (["--limit", "rooms=many"], "rooms: expected int"),
        (["--limit", "idle_seconds=0"], "above zero"),
        (["--tls-cert", "missing.pem"], "No such file"),
        (["--data", "/dev/null"], "not a directory"),
    ],
)
def test_a_bad_setting_is_refused_with_the_reason(programs, arguments, problem):
    assert problem in programs.run("serve", "--port", 0, *arguments, code=2)[1]


async def test_a_port_in_use_is_explained(programs):
    async with serving() as address:
        port = address.rpartition(":")[2]
        assert "choose another --host or --port" in programs.run("serve", "--port", port, code=4)[1]
