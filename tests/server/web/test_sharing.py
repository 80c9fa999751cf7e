"""The host opens the server to a network and, through a stand-in tunnel, to the internet."""

import socket
from types import SimpleNamespace

import pytest
import requests
from ifaddr import IP, Adapter

from hexfall.web import origins
from hexfall.web.addresses import network_addresses
from hexfall.web.sharing.cloudflared import install_command
from hexfall.web.sharing.lasting_address import origin_of
from hexfall_rules.engine.events import Refusal
from tests.server.client import TIMEOUT_SECONDS, YARD, Refused, Table, api, eventually
from tests.server.routes import PICTURE
from tests.server_process import Server, altered, hexfall
from tests.tunnel import TWO_ADAPTERS, is_listening, needs_more_loopback


def status(server):
    return api(server, "sharing", server.host_key, method="GET").json()


def change(server, route, **body):
    answer = api(server, f"sharing/{route}", server.host_key, body)
    assert answer.ok, answer.text
    return answer.json()


def tunnel_when(server, state):
    eventually(lambda: status(server)["tunnel"]["state"] == state)
    return status(server)["tunnel"]


def open_tunnel(server, becoming="open"):
    change(server, "tunnel", open=True)
    return tunnel_when(server, becoming)


def test_a_tunnel_is_installed_opened_played_through_and_closed(
    stand_in, monkeypatch, tmp_path, connect
):
    # The host has another tunnel, with its own settings.
    (stand_in.folder / "config.yml").write_text("tunnel: home-lab\ningress: []", encoding="utf-8")
    monkeypatch.setenv("TUNNEL_LOGLEVEL", "error")
    with Server(tmp_path) as server:
        table = Table(server, YARD, connect)
        assert status(server)["tunnel"]["state"] == "closed" and not status(server)["link_address"]
        assert open_tunnel(server, "missing")["install_command"] == install_command()
        stand_in.install()
        address, first = tunnel_when(server, "open")["address"], stand_in.latest
        assert address.startswith("https://stand-in-") and status(server)["link_address"] == address
        assert open_tunnel(server)["address"] == address and stand_in.latest == first

        edge = stand_in.edge
        players = [connect(edge, table.keys["ann"], transport=t) for t in ("websocket", "polling")]
        for number, player in enumerate(players):
            player.do("move", by="ace", to=[1, number])
        assert table.gm.token("ace")["at"] == [1, 1]
        assert api(edge, "portraits", table.keys["ann"], data=PICTURE + bytes(50_000)).ok
        assert api(edge, "join", table.invitation, {"name": "Cy"}).ok

        assert change(server, "tunnel", open=False)["link_address"] is None
        assert players[0].shown_out.wait(TIMEOUT_SECONDS) and not is_listening(first.url)
        eventually(lambda: not stand_in.is_running())
        table.gm.do("start_combat")
    assert "Traceback" not in server.errors.read_text(encoding="utf-8")


def test_failures_are_explained_and_can_be_retried(stand_in, own_server):
    server = own_server
    stand_in.install()
    for mood, words, error in (
        ("offline", "Is this computer on the internet?", "no such host"),
        ("busy", "wait a few minutes", "1015"),
    ):
        stand_in.set_mood(mood)
        failed = open_tunnel(server, "failed")
        assert words in failed["text"] and error in failed["error"] and not failed["address"]

    stand_in.set_mood("good")
    address = open_tunnel(server)["address"]
    stand_in.set_mood("cut off")
    assert "Failed to dial" in tunnel_when(server, "reconnecting")["error"]
    stand_in.set_mood("good")
    assert tunnel_when(server, "open")["address"] == address

    stand_in.set_mood("crash")
    assert "has stopped" in tunnel_when(server, "failed")["text"]
    assert status(server)["link_address"] is None and not is_listening(stand_in.latest.url)
    stand_in.set_mood("good")
    assert open_tunnel(server)["address"] != address

    change(server, "tunnel", open=False)
    stand_in.program.write_bytes(b"\0 half of a download")
    assert open_tunnel(server, "failed")["error"]


def test_an_address_that_never_connects_is_not_offered(stand_in, tmp_path):
    stand_in.install()
    stand_in.set_mood("cut off")
    late = (
        "from hexfall.web.sharing.tunnel import Tunnel; check = Tunnel._check",
        "Tunnel._check = lambda self, run, is_late: check(self, run, bool(run.last_error))",
    )
    with Server(tmp_path, command=altered(*late)) as server:
        failed = open_tunnel(server, "failed")
        assert "port 7844" in failed["text"] and not failed["address"]
        eventually(lambda: not stand_in.is_running())


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_share_opens_a_tunnel_that_ends_with_the_server(stand_in, tmp_path, ending):
    stand_in.install()
    with Server(tmp_path, options=["--share"]) as server:
        said = next(line for line in server.process.stdout if "tunnel is open" in line)
        assert status(server)["link_address"] in said and stand_in.is_running()
        getattr(server.process, ending)()
        eventually(lambda: not stand_in.is_running())
        server.process.wait(TIMEOUT_SECONDS)
    assert "Traceback" not in server.errors.read_text(encoding="utf-8")


def test_share_opens_the_tunnel_of_a_server_that_is_already_running(stand_in, own_server):
    stand_in.install()
    again = hexfall("serve", "--share", "--port", own_server.port, *own_server.store)
    assert "opening a tunnel" in again.stdout
    assert tunnel_when(own_server, "open")["address"]


def test_the_tunnel_is_never_this_machine_whatever_its_headers(stand_in, tmp_path, connect):
    stand_in.install()
    with Server(tmp_path, command=altered("rooms.MAX_PER_SEAT = 1", *TWO_ADAPTERS)) as server:
        keys, address = server.new_table(YARD), open_tunnel(server)["address"]
        connect(server, keys["gm"])
        for way_in in (stand_in.edge, stand_in.latest):  # the second adds no header
            assert api(way_in, "reach", keys["gm"], method="GET").json() == {
                "is_open": True,
                "port": None,
                "addresses": [],
                "link_address": address,
            }
            assert api(way_in, "sharing", server.host_key, method="GET").json()["network"] is None
            opening = api(way_in, "sharing/network", server.host_key, {"address": "127.0.0.2"})
            assert "own computer" in opening.json()["error"]
            with pytest.raises(Refused, match="which is the most"):
                connect(way_in, keys["gm"])
        connect(server, keys["gm"])


HERE = {"REMOTE_ADDR": "127.0.0.1", "HTTP_HOST": "localhost:8000"}


@pytest.mark.parametrize(
    "sign",
    [
        {"REMOTE_ADDR": "192.168.1.9"},
        {"HTTP_HOST": "study.tail1234.ts.net"},
        {"HTTP_HOST": "127.0.0.1.example.org"},
        {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
        {"HTTP_X_FORWARDED_HOST": "hexfall.example"},
        {"HTTP_CF_CONNECTING_IP": "203.0.113.7"},
        {"HTTP_TAILSCALE_FUNNEL_REQUEST": "?1"},
        {"HTTP_X_REAL_IP": "203.0.113.7"},
        {"HTTP_FORWARDED": "for=203.0.113.7"},
    ],
    ids=str,
)
def test_the_hosts_own_proxy_is_not_this_machine_either(sign):
    assert origins.is_from_this_machine(HERE) and not origins.is_from_this_machine(HERE | sign)
    assert origins.visitor_of(HERE | sign) != origins.visitor_of(HERE)


def test_a_visitor_cannot_choose_whose_share_of_time_it_uses():
    claims = ("203.0.113.7", "127.0.0.1, 203.0.113.7", "10.0.0.1,203.0.113.7")
    assert len({origins.visitor_of(HERE | {"HTTP_X_FORWARDED_FOR": each}) for each in claims}) == 1


@needs_more_loopback
def test_the_network_opens_and_closes_with_no_restart(tmp_path, connect):
    with Server(tmp_path, command=altered(*TWO_ADAPTERS)) as server:
        table = Table(server, YARD, connect)
        first, second = (f"http://127.0.0.{n}:{server.port}" for n in (2, 3))
        assert not is_listening(first)
        for wrong in ("0.0.0.0", "127.0.0.4", ""):
            assert not api(server, "sharing/network", server.host_key, {"address": wrong}).ok

        for _ in range(2):
            assert change(server, "network", address="127.0.0.2")["link_address"] == first
            friend = connect(SimpleNamespace(url=first), table.keys["ann"])
            friend.do("chat", text="Hello")
            assert not is_listening(second)
            with requests.Session() as kept_alive:
                assert kept_alive.get(f"{first}/healthz", timeout=TIMEOUT_SECONDS).ok
                assert change(server, "network", address=None)["link_address"] is None
                assert friend.shown_out.wait(TIMEOUT_SECONDS)
                with pytest.raises(requests.ConnectionError):
                    kept_alive.get(f"{first}/healthz", timeout=TIMEOUT_SECONDS)

        change(server, "network", address="127.0.0.2")
        with socket.create_server(("127.0.0.3", int(server.port))):
            taken = api(server, "sharing/network", server.host_key, {"address": "127.0.0.3"})
        assert "already in use" in taken.json()["error"] and is_listening(first)
        change(server, "network", address="127.0.0.3")
        assert is_listening(second) and not is_listening(first)
        assert api(server, "reach", table.keys["gm"], method="GET").json()["link_address"] == second
        table.gm.do("start_combat")
    assert "Traceback" not in server.errors.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "names",
    [
        ["wlan0", "tun0", "docker0"],
        ["en0", "utun4", "bridge100"],
        ["Intel(R) Wi-Fi 6 AX201 160MHz", "Tailscale Tunnel", "Hyper-V Virtual Ethernet Adapter"],
        [
            "Realtek PCIe GbE",
            "TAP-Windows Adapter V9",
            "VMware Virtual Ethernet Adapter for VMnet8",
        ],
        ["Ethernet", "WireGuard Tunnel", "VirtualBox Host-Only Ethernet Adapter"],
    ],
    ids=lambda names: names[-1],
)
def test_a_real_adapter_comes_before_a_vpns_and_a_virtual_machines(names):
    ips = ["172.20.1.5", "10.8.0.2", "192.168.56.1"]
    adapters = [Adapter(n, n, [IP(ip, 24, n)]) for n, ip in zip(names, ips, strict=True)]
    assert network_addresses(reversed(adapters)) == ips


def test_a_lasting_address_is_kept_and_every_link_uses_it(stand_in, own_server):
    server, lasting = own_server, "https://study.tail1234.ts.net"
    keys = server.new_table(YARD)
    change(server, "lasting-address", address=" Study.tail1234.ts.net/ ")
    server.kill()
    server.start()
    stand_in.install()
    address = open_tunnel(server)["address"]
    for way_in in (server, stand_in.edge):
        assert api(way_in, "reach", keys["gm"], method="GET").json()["link_address"] == lasting
    for command in (
        ["gm-link", keys["table"]],
        ["host-link"],
        ["new", "--from", server.folder / "scenario.json"],
    ):
        assert f"{lasting}/" in hexfall(*command, *server.store).stdout
    told = hexfall("host-link", "--address", "http://other:1", *server.store).stdout
    assert told.startswith("http://other:1/#")
    assert change(server, "lasting-address", address=None)["link_address"] == address


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTP://192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("hexfall.example:8443", "https://hexfall.example:8443"),
        ("http://[fd00::1]:81/", "http://[fd00::1]:81"),
        ("würfel.example", "https://xn--wrfel-kva.example"),
    ],
)
def test_a_lasting_address_is_tidied(typed, origin):
    assert origin_of(typed) == origin


@pytest.mark.parametrize(
    "typed",
    ["", "javascript://x", "a b", "me:pw@x.org", "x.org:99999", "x.org/game", "x.org/#key", "[::"],
)
def test_a_wrong_lasting_address_is_refused(typed):
    with pytest.raises(Refusal, match="address"):
        origin_of(typed)


def test_each_system_has_its_install_command():
    assert install_command("win32") == "winget install --id Cloudflare.cloudflared"
    assert install_command("darwin") == "brew install cloudflared"
    assert "/cloudflared-linux-amd64 " in install_command("linux", "x86_64")
    assert "/cloudflared-linux-arm64 " in install_command("linux", "aarch64")
